import type { Node } from '../../graph/index';
import { fold } from '../matching';

/** A shorter word is inside too many others by chance. */
const SHORTEST_STEM = 4;

function pairsOf(word: string): Set<string> {
  const padded = ` ${fold(word)} `;
  const pairs = new Set<string>();
  for (let at = 1; at < padded.length; at++) pairs.add(padded.slice(at - 1, at + 1));
  return pairs;
}

/** The share of their pairs of letters that two words have in common, from 0 to 1. */
export function likenessTo(word: string): (other: string) => number {
  const own = pairsOf(word);
  return (other) => {
    const pairs = pairsOf(other);
    let shared = 0;
    for (const pair of pairs) if (own.has(pair)) shared++;
    return (2 * shared) / (own.size + pairs.size);
  };
}

interface Form {
  token: Node;
  score: number;
  /** The share of the objects asked about that have it. */
  share: number;
}

/**
 * Inflections and compounds split a word's evidence, so each also votes for the words that it contains, as far
 * as it can have stood in their place: "hund" gains nothing from "hundeleine" where both are always there.
 */
export function withLongerForms(forms: Form[], spelling: (token: Node) => string): Form[] {
  const words = forms.map(({ token }) => fold(spelling(token)));
  return forms.map((form, at) => {
    const word = words[at];
    const votes = forms.map(({ score, share }, other) => {
      const longer = words[other];
      if (word.length < SHORTEST_STEM || longer.length <= word.length || !longer.includes(word)) return 0;
      return score * (word.length / longer.length) * Math.min(1, (1 - form.share) / share);
    });
    return { ...form, score: votes.reduce((sum, vote) => sum + vote, form.score) };
  });
}
