import { memoised } from '../../captions/grouping';
import { mean } from '../../math/index';
import { chanceOf } from '../../suggest/ranking/logistic';
import type { FigureContext } from './figure-context';
import { type ArticleSentence, termsOf } from './text';

/** What is known of a figure apart from its document. */
interface PictureEvidence {
  /** The chance that the walk from the picture gives a word. */
  walk(word: string): number;
  /** The cosine of a word's meaning with the picture's, where both are known. */
  fit?(word: string): number | undefined;
  /** The file's name, or '' if it is to play no part. */
  name: string;
}

/** The weights of `featuresOf`, in order, from logistic regression on the odd chapters of U.S. History. */
const WEIGHTS = [-4.25, 0.25, 0.65, 1.1, 0.4, 0.15, 1.8, 0.4, 2, 0.5, 0.75, 0.9, 0.4, 0.95];
const KEYWORDS = 15;
const WALK_FLOOR = 0.01;
/** A word that the picture shows has a cosine about 0.03 above the others'. */
const FIT_SCALE = 30;
const YEAR = /^(?:1\d|20)\d\ds?$/;
const UNUSED = { count: 0, near: 0, mentioned: 0, names: 0, walkScore: 0, completesName: 0, besideName: 0 };
/** File names abbreviate words, but a shorter prefix than this matches too many. */
const SHORTEST_PREFIX = 4;

/** The chance that each of the document's terms is in the figure's caption. */
export function annotate(context: FigureContext, picture: PictureEvidence): Map<string, number> {
  return new Map(
    [...featuresOf(context, picture)].map(([term, features]) => [term, chanceOf(WEIGHTS, features)]),
  );
}

export const keywordsOf = (probabilities: Map<string, number>) =>
  new Map([...probabilities].sort((a, b) => b[1] - a[1]).slice(0, KEYWORDS));

/** How a term is used around a figure. */
interface UseAroundFigure {
  count: number;
  near: number;
  mentioned: number;
  names: number;
  walkScore: number;
  /** How near it stands in a longer name, of which the file's name has another part. */
  completesName: number;
  /** Like `near`, for the sentences that have a word of the file's name. */
  besideName: number;
  fit?: number;
}

/** The terms of the runs of capitalised words that have one of the wanted terms. */
function namesWith(tokens: ArticleSentence['tokens'], isWanted: (term: string) => boolean): Set<string> {
  const runs: string[][] = [[]];
  for (const { text, term } of tokens) {
    if (!/^(?:\p{Lu}|of$)/u.test(text)) runs.push([]);
    else if (term) runs[runs.length - 1].push(term);
  }
  return new Set(runs.filter((run) => run.some(isWanted)).flat());
}

function featuresOf(
  { sentences, headed }: FigureContext,
  { walk, fit: fitOf, name }: PictureEvidence,
): Map<string, number[]> {
  const uses = new Map<string, UseAroundFigure>();
  const isNamed = memoised(namedBy(name));
  const mentions = sentences.filter((sentence) => sentence.mentions).length;
  for (const { tokens, terms, distance, mentions: isMention } of sentences) {
    const nearness = 1 / (1 + distance) ** 2;
    const hasName = [...terms].some(isNamed);
    const fullNames = namesWith(tokens, isNamed);
    for (const [term, { text, tag }] of new Map(tokens.map((token) => [token.term, token]))) {
      if (term === undefined) continue;
      const use = uses.get(term) ?? { ...UNUSED };
      use.count++;
      use.near += nearness;
      if (isMention) use.mentioned += 1 / mentions;
      if (tag === 'PROPN') use.names++;
      if (hasName) use.besideName += nearness;
      if (fullNames.has(term) && !isNamed(term))
        use.completesName = Math.max(use.completesName, 1 / Math.sqrt(1 + distance));
      use.walkScore = Math.max(use.walkScore, walk(text));
      const fit = fitOf?.(text);
      if (fit !== undefined) use.fit = Math.max(use.fit ?? fit, fit);
      uses.set(term, use);
    }
  }
  const usualFit = mean([...uses.values()].flatMap(({ fit }) => fit ?? []));
  return new Map(
    [...uses].map(([term, { count, near, mentioned, names, walkScore, completesName, besideName, fit }]) => [
      term,
      [
        1,
        Math.log(count),
        Math.log(near + 0.1),
        mentioned,
        names / count,
        Number(headed.has(term)),
        Number(isNamed(term)),
        Math.log(1 + walkScore / WALK_FLOOR),
        completesName,
        Math.log(1 + besideName),
        Number(YEAR.test(term)),
        (Number(isNamed(term)) * names) / count,
        (mentioned * names) / count,
        fit === undefined ? 0 : FIT_SCALE * Math.max(0, fit - usualFit),
      ],
    ]),
  );
}

export function namedBy(name: string): (term: string) => boolean {
  const words = name.match(/\p{Lu}+(?!\p{Ll})|\p{L}\p{Ll}*|\d{4}/gu) ?? [];
  const named = termsOf(words.join(' ').toLowerCase());
  const starts = (whole: string, start: string) => start.length >= SHORTEST_PREFIX && whole.startsWith(start);
  return (term) => named.some((word) => word === term || starts(term, word) || starts(word, term));
}
