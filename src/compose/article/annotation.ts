import { chanceOf } from '../../suggest/ranking/logistic';
import type { FigureContext } from './figure-context';
import { termsOf } from './text';

/** What is known of a figure apart from its document. */
interface PictureEvidence {
  /** The chance that the walk from the picture gives a word. */
  walk(word: string): number;
  /** The file's name, or '' if it is to play no part. */
  name: string;
}

/** The weights of `featuresOf`, in order, from logistic regression on the odd chapters of U.S. History. */
const WEIGHTS = [-4.1, 0.25, 0.75, 1.4, 0.5, 0.25, 2.4, 0.45];
const KEYWORDS = 15;
const WALK_FLOOR = 0.01;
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

function featuresOf(
  { sentences, headed }: FigureContext,
  { walk, name }: PictureEvidence,
): Map<string, number[]> {
  const uses = new Map<
    string,
    { count: number; near: number; mentioned: number; names: number; walkScore: number }
  >();
  const mentions = sentences.filter((sentence) => sentence.mentions).length;
  for (const { tokens, distance, mentions: isMention } of sentences) {
    for (const [term, { text, tag }] of new Map(tokens.map((token) => [token.term, token]))) {
      if (term === undefined) continue;
      const use = uses.get(term) ?? { count: 0, near: 0, mentioned: 0, names: 0, walkScore: 0 };
      use.count++;
      use.near += 1 / (1 + distance) ** 2;
      if (isMention) use.mentioned += 1 / mentions;
      if (tag === 'PROPN') use.names++;
      use.walkScore = Math.max(use.walkScore, walk(text));
      uses.set(term, use);
    }
  }
  const isNamed = namedBy(name);
  return new Map(
    [...uses].map(([term, { count, near, mentioned, names, walkScore }]) => [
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
