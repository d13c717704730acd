import { termOf } from './term';

const spaced = (text: string) => termOf(text).replaceAll('_', ' ');

/** Whether a keyword, in any spelling, fits one of the patterns. `*` is any characters and `?` is one. */
export function termMatcher(patterns: readonly string[]): (keyword: string) => boolean {
  const exact = new Set(patterns.map(termOf));
  const wild = patterns.filter((pattern) => /[*?]/.test(pattern)).map((pattern) => [...spaced(pattern)]);
  if (exact.size === 0) return () => false;
  return (keyword) =>
    exact.has(termOf(keyword)) || wild.some((pattern) => fits(pattern, [...spaced(keyword)]));
}

/** Only the last `*` is ever tried again, so no pattern takes long, as one could in a regular expression. */
function fits(pattern: string[], text: string[]): boolean {
  let at = 0;
  let star = -1;
  let resume = 0;
  for (let read = 0; read < text.length; ) {
    if (pattern[at] === '*') [star, resume] = [at++, read];
    else if (pattern[at] === '?' || pattern[at] === text[read]) [at, read] = [at + 1, read + 1];
    else if (star >= 0) [at, read] = [star + 1, ++resume];
    else return false;
  }
  return pattern.slice(at).every((character) => character === '*');
}
