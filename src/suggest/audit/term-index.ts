import { languageOfTerm, qualified, withoutLanguage } from '../../captions/language';
import { lettersOf } from '../matching';
import type { TermList } from '../ranking/term-list';
import { formOf } from './word-forms';

export const LONGEST_TERM = 60;

/** Terms meet only within a language: "Elefant" is no slip for "elephant". */
const formKey = (term: string) => qualified(formOf(withoutLanguage(term)), languageOfTerm(term));
const shapeKey = (term: string, length: number) => qualified(`${term[0]}${length}`, languageOfTerm(term));

const indexes = new WeakMap<TermList, TermIndex>();

function file<Value>(index: Map<string, Value[]>, key: string, value: Value): void {
  index.get(key)?.push(value) ?? index.set(key, [value]);
}

/** Finds the terms of a list that are spelled like one. It grows with the list, so some of them may have gone. */
export class TermIndex {
  private readonly byForm = new Map<string, string[]>();
  private readonly byShape = new Map<string, { term: string; letters: number }[]>();
  private filed = 0;

  static of(list: TermList): TermIndex {
    const index = indexes.get(list) ?? new TermIndex();
    indexes.set(list, index);
    for (const term of list.terms.slice(index.filed)) {
      if (term.length > LONGEST_TERM) continue;
      file(index.byForm, formKey(term), term);
      file(index.byShape, shapeKey(term, term.length), { term, letters: lettersOf(term) });
    }
    index.filed = list.terms.length;
    return index;
  }

  formsOf(term: string): string[] {
    return this.byForm.get(formKey(term)) ?? [];
  }

  /** Those that may be one slip away: they begin alike, and each has at most one letter that the other lacks. */
  around(term: string): string[] {
    const own = lettersOf(term);
    const isFew = (bits: number) => (bits & (bits - 1)) === 0;
    return [-1, 0, 1].flatMap((more) =>
      (this.byShape.get(shapeKey(term, term.length + more)) ?? [])
        .filter(({ letters }) => isFew(own & ~letters) && isFew(letters & ~own))
        .map((other) => other.term),
    );
  }
}
