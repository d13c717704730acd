import { type Multilingual, spellingsOf } from '../captions/entry';
import { termOf } from '../captions/index';
import { byLanguage, languageOfTerm, qualified, withoutLanguage } from '../captions/language';
import { leafOf } from '../captions/term';
import { type TermUse, type TermUseIds, termUses } from '../captions/term-uses';

/** How often a key was seen with one value. Most have no other, and a chain spares them an array. */
interface SpellingCount {
  value: string;
  count: number;
  next?: SpellingCount;
}
type Tallies = Map<string, SpellingCount>;

function tally(tallies: Tallies, key: string, value: string, change: number): void {
  let previous: SpellingCount | undefined;
  let link = tallies.get(key);
  for (; link && link.value !== value; link = link.next) previous = link;
  if (link) link.count += change;
  if (link ? link.count > 0 : change < 0) return;
  const next = link ? link.next : { value, count: change, next: undefined };
  if (previous) previous.next = next;
  else if (next) tallies.set(key, next);
  else tallies.delete(key);
}

function add(counts: Map<string, number>, key: string, change: number): void {
  const sum = (counts.get(key) ?? 0) + change;
  if (sum > 0) counts.set(key, sum);
  else counts.delete(key);
}

function listed(chain?: SpellingCount): SpellingCount[] {
  const all: SpellingCount[] = [];
  for (let link = chain; link; link = link.next) all.push(link);
  return all;
}

/** How often each term is spelled each way. */
export class TermVocabulary {
  private readonly terms: Tallies = new Map();
  /** The hierarchical terms, by their leaves. */
  private readonly leaves: Tallies = new Map();
  /** How many captions have terms in each language. */
  private readonly captions = new Map<string, number>();
  /** How many captions have each term in a sentence alone. */
  private readonly inProse = new Map<string, number>();

  get size(): number {
    return this.terms.size;
  }

  all(): string[] {
    return [...this.terms.keys()];
  }

  /** Those that captions are in, the most used first. '' is that of files which name none. */
  languages(): string[] {
    return [...this.captions]
      .sort(([a, m], [b, n]) => n - m || byLanguage(a, b))
      .map(([language]) => language);
  }

  captionsIn(language: string): number {
    return this.captions.get(language) ?? 0;
  }

  /** Whether any term is qualified by a language. */
  get hasLanguages(): boolean {
    return this.captions.size > Number(this.captions.has(''));
  }

  /** The vocabulary of these captions, several times sooner than by tallying each. */
  static of(captions: TermUseIds[]): TermVocabulary {
    const vocabulary = new TermVocabulary();
    const counts = new Int32Array(termUses.length);
    const used: number[] = [];
    for (const ids of captions)
      for (let at = 0; at < ids.length; at++) if (counts[ids[at]]++ === 0) used.push(ids[at]);
    for (const id of used) vocabulary.countUse(termUses[id], counts[id]);
    if (used.some((id) => languageOfTerm(termUses[id].term)))
      for (const ids of captions) vocabulary.countLanguages(ids, 1);
    else add(vocabulary.captions, '', captions.filter(({ length }) => length > 0).length);
    return vocabulary;
  }

  tally(caption: TermUseIds, change: 1 | -1): void {
    this.countLanguages(caption, change);
    for (const id of caption) this.countUse(termUses[id], change);
  }

  /** Whether sentences have a term, and no caption has it as a keyword. */
  isOnlyInProse(term: string): boolean {
    const captions = this.inProse.get(term);
    return captions !== undefined && captions >= this.uses(term);
  }

  /**
   * The terms that a spelling may stand for: its own, and the hierarchical ones that end in it. With no language
   * named, those of every language that has it, the most used first.
   */
  meanings(spelling: string, language?: string): string[] {
    if (this.hasLanguages && languageOfTerm(spelling)) return [spelling];
    const term = termOf(spelling);
    if (language) return [qualified(term, language)];
    if (language === undefined && this.hasLanguages) {
      const known = this.languages()
        .flatMap((each) => this.meanings(spelling, each))
        .filter((each) => this.terms.has(each));
      return known.length > 0 ? known.sort((a, b) => this.uses(b) - this.uses(a)) : [term];
    }
    const paths = this.pathsTo(term);
    return this.terms.has(term) || paths.length === 0 ? [term, ...paths] : paths;
  }

  /** The terms that a caption may stand for, each in its own language. */
  termsIn(caption: Multilingual): string[] {
    return [...spellingsOf(caption)].flatMap(([term, spelling]) =>
      this.meanings(spelling, languageOfTerm(term)),
    );
  }

  /** The term that is shown with this spelling: in the language named, or else in the one that uses it most. */
  termOf(spelling: string, language?: string): string {
    const [first, ...others] = this.meanings(spelling, language);
    return languageOfTerm(first) || others.every(languageOfTerm) ? first : termOf(spelling);
  }

  /** The spelled path of a hierarchical term. */
  pathOf(term: string): string | undefined {
    const spelling = term.includes('|') ? this.commonest(term) : undefined;
    return spelling && this.pathsTo(termOf(leafOf(spelling))).includes(term) ? spelling : undefined;
  }

  /** A hierarchical term is shown by its leaf, unless that would also be another term. */
  spelling(term: string): string {
    const path = this.pathOf(term);
    return path && this.meanings(leafOf(path), '').length === 1 ? leafOf(path) : this.commonest(term);
  }

  private countUse({ term, spelling, isPath, inProse }: TermUse, change: number): void {
    tally(this.terms, term, spelling, change);
    if (isPath) tally(this.leaves, termOf(leafOf(spelling)), term, change);
    if (inProse) add(this.inProse, term, change);
  }

  private countLanguages(caption: TermUseIds, change: number): void {
    let counted: string | undefined;
    for (const id of caption) {
      // The terms of one language stand together.
      const language = languageOfTerm(termUses[id].term);
      if (language !== counted) add(this.captions, language, change);
      counted = language;
    }
  }

  private pathsTo(leaf: string): string[] {
    return listed(this.leaves.get(leaf)).map(({ value }) => value);
  }

  private uses(term: string): number {
    let sum = 0;
    for (let link = this.terms.get(term); link; link = link.next) sum += link.count;
    return sum;
  }

  /** In a tie, lower case and underscores win, being later in code order. */
  private commonest(term: string): string {
    let best = withoutLanguage(term);
    let most = 0;
    for (const { value: spelling, count } of listed(this.terms.get(term))) {
      if (count > most || (count === most && spelling > best)) [best, most] = [spelling, count];
    }
    return best;
  }
}
