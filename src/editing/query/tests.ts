import { memoised } from '../../captions/grouping';
import { type Caption, termMatcher, termOf } from '../../captions/index';
import type { TagRules } from '../../captions/tag-lists/rules';
import { isUncaptioned } from '../../protocol/editing';

export type Queried = Caption & {
  file: string;
  size?: [width: number, height: number];
  people?: string[];
  /** Set if so. */
  unreviewed?: unknown;
};
export type Test = (item: Queried) => boolean;

/** A collection has far fewer spellings than keywords. */
const remembering = (test: (text: string) => boolean) =>
  memoised((text?: string) => text !== undefined && test(text));

/** Any run of a path's levels names it: `Places`, `France|Paris`. */
export function keywordTest(name: string, isLiteral: boolean): Test {
  const term = termOf(name);
  const fits = isLiteral ? (keyword: string) => termOf(keyword) === term : termMatcher([name]);
  const depth = name.split('|').length;
  const keywordFits = remembering(fits);
  const pathFits = remembering((path) =>
    path.split('|').some((_, level, levels) => fits(levels.slice(level, level + depth).join('|'))),
  );
  return ({ keywords, paths }) => keywords.some(keywordFits) || (paths?.some(pathFits) ?? false);
}

/** A name in a face region, or with `byParts` any one word of it. */
function nameTest(name: string, isLiteral: boolean, byParts = false): Test {
  const fits = isLiteral ? (text: string) => termOf(text) === termOf(name) : termMatcher([name]);
  const nameFits = remembering((text) => fits(text) || (byParts && text.split(/[\s,]+/).some(fits)));
  return ({ people }) => people?.some(nameFits) ?? false;
}

/** Plain words are a keyword, or the name of a person in the picture. */
export function plainTest(words: string, isLiteral: boolean): Test {
  const [isKeyword, isPerson] = [keywordTest(words, isLiteral), nameTest(words, isLiteral)];
  return (item) => isKeyword(item) || isPerson(item);
}

/** `person:` is also a namespace of Hydrus's keywords, which it finds too. */
export function personTest(name: string, isLiteral: boolean): Test {
  const [isKeyword, isPerson] = [
    keywordTest(`person:${name}`, isLiteral),
    nameTest(name, isLiteral, !isLiteral),
  ];
  return (item) => isPerson(item) || isKeyword(item);
}

export function categoryTest(rules: TagRules, category: string): Test {
  const fits = remembering((keyword) => rules.categoryOf(keyword) === category);
  return ({ keywords, paths }) => keywords.some((keyword, at) => fits(paths?.[at] ?? keyword));
}

/** A source for a regular expression, which finds composed and decomposed letters alike. */
function literally(text: string): string {
  return text
    .normalize()
    .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
    .replace(/[^\0-\x7f]/gu, (letter) => `(?:${[...new Set([letter, letter.normalize('NFD')])].join('|')})`);
}

/** Finds text anywhere in a sentence or in the keywords, whatever its letter case. */
export function textTest(wanted: string, isLiteral: boolean): Test {
  const parts = (isLiteral ? [wanted] : wanted.split('*')).map((part) => {
    const source = (isLiteral ? [part] : part.split('?')).map(literally).join('.');
    return new RegExp(source.replace(/[\s_]+/g, '[\\s_]+'), 'giu');
  });
  function isIn(text: string): boolean {
    let from = 0;
    return parts.every((part) => {
      part.lastIndex = from;
      const isFound = part.test(text);
      from = part.lastIndex;
      return isFound;
    });
  }
  const isInKeyword = remembering(isIn);
  const spansKeywords = wanted.includes(',');
  return ({ keywords, sentences }) =>
    sentences.some(isIn) || (spansKeywords ? isIn(keywords.join(', ')) : keywords.some(isInKeyword));
}

const GLOB = new Map([
  ['**/', '(?:.*/)?'],
  ['**', '.*'],
  ['*', '[^/]*'],
  ['?', '[^/]'],
]);

/** Matches whole names at any depth, or from the top after `./` or `/`. A folder stands for all that it holds. */
export function pathTest(glob: string): Test {
  const path = glob.replaceAll('\\', '/').replace(/\*{3,}/g, '**');
  const names = path.replace(/^\.?\/|\/$/g, '');
  if (names === '' || names === '.') return () => true;
  const source = names
    .split(/(\*\*\/|\*\*|\*|\?)/)
    .map((part) => GLOB.get(part) ?? literally(part))
    .join('');
  const start = /^\.?\//.test(path) ? '^' : '(?:^|/)';
  const end = path.endsWith('/') ? '/' : '(?:/|$|\\.[^./]+$)';
  const pattern = new RegExp(start + source + end, 'iu');
  return ({ file }) => pattern.test(file);
}

/** Undefined where the size is unknown. */
export const MEASURES: Record<string, (item: Queried) => number | undefined> = {
  keywords: ({ keywords }) => keywords.length,
  width: ({ size }) => size?.[0],
  height: ({ size }) => size?.[1],
  megapixels: ({ size }) => size && (size[0] * size[1]) / 1e6,
  aspect: ({ size }) => size && size[0] / size[1],
};

/** Longer signs come first, to be tried first. */
export const COMPARISONS: Record<string, (difference: number) => boolean> = {
  '<=': (difference) => difference <= 0,
  '>=': (difference) => difference >= 0,
  '!=': (difference) => difference !== 0,
  '==': (difference) => difference === 0,
  '=': (difference) => difference === 0,
  '<': (difference) => difference < 0,
  '>': (difference) => difference > 0,
};

/** Ratios and megapixels are named roughly: 1366 x 768 is "16:9", and 4032 x 3024 is "12 megapixels". */
const TOLERANCES: Record<string, number> = { aspect: 0.01, megapixels: 0.02 };

export function measureTest(name: string, sign: string, limit: number): Test {
  const [measure, holds] = [MEASURES[name], COMPARISONS[sign]];
  const tolerance = /[<>]/.test(sign) ? 0 : (TOLERANCES[name] ?? 0) * limit;
  return (item) => {
    const value = measure(item);
    return value !== undefined && holds(Math.abs(value - limit) <= tolerance ? 0 : value - limit);
  };
}

export const STATES: Record<string, Test> = {
  uncaptioned: isUncaptioned,
  unreviewed: ({ unreviewed }) => Boolean(unreviewed),
};
