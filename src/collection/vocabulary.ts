import { type Caption, sentenceTerms, termOf } from '../captions/index';

export const leafOf = (path: string) => path.slice(path.lastIndexOf('|') + 1);

/**
 * A caption's terms, each with the spelling that it has there. A hierarchical keyword is known by its path,
 * and a sentence's words count as terms.
 */
export function spellingsOf({ keywords, sentences, paths }: Caption): Map<string, string> {
  const spellings = new Map<string, string>();
  const named = paths ? keywords.map((keyword, index) => paths[index] ?? keyword) : keywords;
  for (const spelling of sentences.length > 0
    ? [...named, ...sentences.flatMap((sentence) => sentenceTerms(sentence))]
    : named) {
    const term = termOf(spelling);
    if (!spellings.has(term)) spellings.set(term, spelling);
  }
  return spellings;
}

type Tallies = Map<string, Map<string, number>>;

function tally(tallies: Tallies, key: string, value: string, change: number): void {
  const counts = tallies.get(key) ?? new Map<string, number>();
  const count = (counts.get(value) ?? 0) + change;
  if (count > 0) counts.set(value, count);
  else counts.delete(value);
  if (counts.size > 0) tallies.set(key, counts);
  else tallies.delete(key);
}

/** How often each term is spelled each way. */
export class Vocabulary {
  private readonly terms: Tallies = new Map();
  /** The hierarchical terms, by their leaves. */
  private readonly leaves: Tallies = new Map();

  get size(): number {
    return this.terms.size;
  }

  all(): string[] {
    return [...this.terms.keys()];
  }

  tally(spellings: Map<string, string>, paths: Caption['paths'], change: 1 | -1): void {
    for (const [term, spelling] of spellings) {
      tally(this.terms, term, spelling, change);
      if (spelling.includes('|') && paths?.includes(spelling))
        tally(this.leaves, termOf(leafOf(spelling)), term, change);
    }
  }

  /** The terms that a spelling may stand for: its own, and the hierarchical ones that end in it. */
  meanings(spelling: string): string[] {
    const term = termOf(spelling);
    const paths = [...(this.leaves.get(term)?.keys() ?? [])];
    return this.terms.has(term) || paths.length === 0 ? [term, ...paths] : paths;
  }

  /** The term that is shown with this spelling. */
  termOf(spelling: string): string {
    const meanings = this.meanings(spelling);
    return meanings.length === 1 ? meanings[0] : termOf(spelling);
  }

  /** The spelled path of a hierarchical term. */
  pathOf(term: string): string | undefined {
    const spelling = term.includes('|') ? this.commonest(term) : undefined;
    return spelling && this.leaves.get(termOf(leafOf(spelling)))?.has(term) ? spelling : undefined;
  }

  /** A hierarchical term is shown by its leaf, unless that would also be another term. */
  spelling(term: string): string {
    const path = this.pathOf(term);
    return path && this.meanings(leafOf(path)).length === 1 ? leafOf(path) : this.commonest(term);
  }

  /** In a tie, lower case and underscores win, being later in code order. */
  private commonest(term: string): string {
    let best = term;
    let most = 0;
    for (const [spelling, count] of this.terms.get(term) ?? []) {
      if (count > most || (count === most && spelling > best)) [best, most] = [spelling, count];
    }
    return best;
  }
}
