import type { Node } from '../graph/index';
import { fold } from './matching';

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

/** Inflections and compounds split a word's evidence, so each also votes for the words that it contains. */
export function withLongerForms(
  scores: Map<Node, number>,
  spelling: (token: Node) => string,
): Map<Node, number> {
  const words = [...scores].map(([token, score]) => ({ token, score, word: fold(spelling(token)) }));
  return new Map(
    words.map(({ token, score, word }) => {
      const longer = words.filter(
        (other) =>
          word.length >= SHORTEST_STEM && other.word.length > word.length && other.word.includes(word),
      );
      return [
        token,
        longer.reduce((sum, form) => sum + (form.score * word.length) / form.word.length, score),
      ];
    }),
  );
}
