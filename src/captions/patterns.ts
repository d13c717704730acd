import { termOf } from './term';

const spaced = (text: string) => termOf(text).replaceAll('_', ' ');

const ESCAPE = /\\(?=[*?])/g;
const WILDCARD = /(?<!\\)[*?]/;
const SIGN = /\\[*?]|./gsu;

/** The pattern that fits this term alone. */
export const patternFor = (term: string) => term.replace(/[*?]/g, '\\$&');

/**
 * Whether a keyword, in any spelling, fits one of the patterns. `*` is any characters and `?` is one;
 * `\*` and `\?` are those signs themselves. Any other backslash is text.
 */
export function termMatcher(patterns: readonly string[]): (keyword: string) => boolean {
  if (patterns.length === 0) return () => false;
  const plain = patterns.filter((pattern) => !WILDCARD.test(pattern));
  const exact = new Set(plain.map((pattern) => termOf(pattern.replace(ESCAPE, ''))));
  const wild = patterns
    .filter((pattern) => WILDCARD.test(pattern))
    .map((pattern) => spaced(pattern).match(SIGN) ?? []);
  return (keyword) =>
    exact.has(termOf(keyword)) || wild.some((pattern) => fits(pattern, [...spaced(keyword)]));
}

const signFits = (sign: string | undefined, character: string) =>
  sign === '?' || sign === character || sign === `\\${character}`;

/** Only the last `*` is ever tried again, so no pattern takes long, as one could in a regular expression. */
function fits(pattern: string[], text: string[]): boolean {
  let at = 0;
  let star = -1;
  let resume = 0;
  for (let read = 0; read < text.length; ) {
    if (pattern[at] === '*') [star, resume] = [at++, read];
    else if (signFits(pattern[at], text[read])) [at, read] = [at + 1, read + 1];
    else if (star >= 0) [at, read] = [star + 1, ++resume];
    else return false;
  }
  return pattern.slice(at).every((character) => character === '*');
}
