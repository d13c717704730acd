import { diverseTop } from '../../math/index';
import { type CaptionedNeighbour, Consensus, draftsOf, type SentenceDraft } from './consensus';
import { splices } from './splices';

export type { CaptionedNeighbour };

export interface SentenceProposal {
  text: string;
  sources: { file: string; text: string }[];
  /** From 0 to 1: how sure it is that the sentence describes the picture. Above 0.5, it mostly does. */
  confidence: number;
  /** From 0 to 1: how nearly identical the pictures that it comes from are to this one. */
  sameness: number;
}

interface DescribeOptions {
  top: number;
  /** The calibrated chance that a word is right for the picture, if it is a term. */
  chanceOf(word: string): number | undefined;
  isUnwanted(sentence: string): boolean;
}

/** How many of the best drafts are spliced in each round. */
const ROUNDS = [120, 60];
/** Two candidates whose words have a higher Jaccard similarity than this count as duplicates. */
const MOST_ALIKE = 0.6;
/** Confidence rises to 1 between this cosine and 1, for near duplicates. Flickr8k's photos stay below it. */
const NEAR_IDENTICAL = 0.9;
/** Agreement counts in full from this cosine on. Below it, the neighbours may agree about something else. */
const RELATED = 0.5;

/** Different sentences for a picture, best first: its neighbours' own, and splices of them. */
export function proposeSentences(
  neighbours: CaptionedNeighbour[],
  { top, chanceOf, isUnwanted }: DescribeOptions,
): SentenceProposal[] {
  const drafts = draftsOf(neighbours);
  const consensus = new Consensus(drafts, chanceOf);
  const scored = new Map<string, { draft: SentenceDraft; score: number }>();
  function rankWith(fresh: SentenceDraft[]): SentenceDraft[] {
    for (const draft of fresh) {
      const wording = draft.keys.join(' ');
      if (!scored.has(wording)) scored.set(wording, { draft, score: consensus.score(draft.keys) });
    }
    return [...scored.values()].sort((a, b) => b.score - a.score).map(({ draft }) => draft);
  }

  let ranked = rankWith([...drafts].flatMap(([{ weight }, own]) => (weight > 0 ? own : [])));
  for (const count of ROUNDS) ranked = rankWith(splices(ranked.slice(0, count)));

  const chosen = diverseTop(
    ranked,
    top,
    (draft, better) => better.some((other) => areAlike(draft, other)) || isUnwanted(draft.text),
  );
  return chosen.map((draft) => ({
    text: draft.text,
    sources: draft.sources.map(({ neighbour, text }) => ({ file: neighbour.file, text })),
    ...confidenceIn(draft, consensus),
  }));
}

function areAlike(a: SentenceDraft, b: SentenceDraft): boolean {
  const shared = new Set(a.keys.filter((key) => b.keys.includes(key)));
  return shared.size > MOST_ALIKE * new Set([...a.keys, ...b.keys]).size;
}

function confidenceIn({ keys, sources }: SentenceDraft, consensus: Consensus) {
  const cosine = Math.min(1, ...sources.map(({ neighbour }) => neighbour.cosine));
  const sameness = Math.max(0, (cosine - NEAR_IDENTICAL) / (1 - NEAR_IDENTICAL));
  return {
    sameness,
    confidence: Math.max(sameness, consensus.agreement(keys) * Math.min(1, cosine / RELATED)),
  };
}
