import { type Caption, sentenceTerms, termOf } from '../captions/index';

/** A caption's terms, each with the spelling that it has there. A sentence's words count as terms. */
export function spellingsOf({ keywords, sentences }: Caption): Map<string, string> {
  const spellings = new Map<string, string>();
  for (const spelling of [...keywords, ...sentences.flatMap((sentence) => sentenceTerms(sentence))]) {
    const term = termOf(spelling);
    if (!spellings.has(term)) spellings.set(term, spelling);
  }
  return spellings;
}

/** How often each term is spelled each way. */
export class Vocabulary {
  private readonly terms = new Map<string, Map<string, number>>();

  get size(): number {
    return this.terms.size;
  }

  all(): string[] {
    return [...this.terms.keys()];
  }

  tally(spellings: Map<string, string>, change: 1 | -1): void {
    for (const [term, spelling] of spellings) {
      const counts = this.terms.get(term) ?? new Map<string, number>();
      const count = (counts.get(spelling) ?? 0) + change;
      if (count > 0) counts.set(spelling, count);
      else counts.delete(spelling);
      if (counts.size > 0) this.terms.set(term, counts);
      else this.terms.delete(term);
    }
  }

  /** The commonest spelling. In a tie, lower case and underscores win, being later in code order. */
  spelling(term: string): string {
    let best = term;
    let most = 0;
    for (const [spelling, count] of this.terms.get(term) ?? []) {
      if (count > most || (count === most && spelling > best)) [best, most] = [spelling, count];
    }
    return best;
  }
}
