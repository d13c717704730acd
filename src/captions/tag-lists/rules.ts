import { termOf, unrememberedTermOf } from '../term';
import { pathOf } from '../xmp/keywords';
import { cyclesIn } from './cycles';
import { E621, isHeading, rowsOfAll, type Tag, type TagList, withoutBrackets } from './tag';

export interface TagCycle {
  of: 'aliases' | 'implications';
  tags: string[];
  /** A list that has some of it. */
  path: string;
}

function append<Value>(map: Map<string, Value[]>, key: string, value: Value): void {
  const values = map.get(key);
  if (!values) map.set(key, [value]);
  else if (values[values.length - 1] !== value) values.push(value);
}

/** What all these places in a tree lie under, the nearest first. */
function sharedParents(rows: Tag[]): string[] {
  const [first = [], ...others] = rows.flatMap(({ parents }) => (parents ? [parents] : []));
  const isShared = (name: string) =>
    others.every((each) => each.some((other) => termOf(other) === termOf(name)));
  return first.filter((name) => !isHeading(name) && isShared(name)).reverse();
}

/** Programs write a path with its headings or without them, and a person may leave out its top. */
function liesUnder({ parents }: Tag, names: string[]): boolean {
  if (!parents) return true;
  const path = `|${names.map(termOf).join('|')}`;
  return [parents.map(withoutBrackets), parents.filter((name) => !isHeading(name))].some((each) =>
    `|${each.map(termOf).join('|')}`.endsWith(path),
  );
}

/**
 * What a folder's tag lists say together. A `keyword` may be in any spelling, and a hierarchical one is best given
 * by its path, as in `Places|France|Paris`. Tags come back as the lists spell them.
 */
export class TagRules {
  /** Those that tags have: the boorus' in the order of their numbers, and others as they come. */
  readonly categories: string[];
  /** The names of each number that a list gives as a category. Two lists may disagree. */
  readonly numbered = new Map<number, Set<string>>();
  /** They are not followed. */
  readonly cycles: TagCycle[] = [];
  /** By term. */
  private readonly rows = new Map<string, Tag[]>();
  private readonly aliases = new Map<string, string[]>();
  private readonly implications = new Map<string, string[]>();
  /** Of the names that may have no row: implied tags, and the headings of a tree. */
  private readonly spellings = new Map<string, string>();
  private readonly cycleOf = {
    aliases: new Map<string, TagCycle>(),
    implications: new Map<string, TagCycle>(),
  };

  constructor(private readonly lists: TagList[] = []) {
    const categories = new Set<string>();
    const implying = new Set<string>();
    for (const row of rowsOfAll(lists)) {
      const term = unrememberedTermOf(row.tag);
      append(this.rows, term, row);
      for (const alias of row.aliases) {
        const key = unrememberedTermOf(alias);
        if (key !== term) append(this.aliases, key, term);
      }
      for (const tag of row.implies ?? []) this.spellings.set(termOf(tag), tag);
      for (const name of row.parents ?? [])
        if (isHeading(name)) this.spellings.set(termOf(withoutBrackets(name)), withoutBrackets(name));
      if (row.implies || row.parents) implying.add(term);
      if (row.category) categories.add(row.category);
      if (row.category && row.categoryNumber !== undefined)
        this.numbered.set(
          row.categoryNumber,
          (this.numbered.get(row.categoryNumber) ?? new Set<string>()).add(row.category),
        );
    }
    const place = (name: string) => (E621.includes(name) ? E621.indexOf(name) : E621.length);
    this.categories = [...categories].sort((a, b) => place(a) - place(b));
    this.noteCycles('aliases', this.aliases);
    for (const term of implying) {
      const from = this.resolved(term);
      for (const to of this.statedBy(this.rows.get(term) ?? []))
        if (to !== from) append(this.implications, from, to);
    }
    this.noteCycles('implications', this.implications);
  }

  get isEmpty(): boolean {
    return this.rows.size === 0;
  }

  /** Whether any list has it, as a tag or as an alias. */
  knows(keyword: string): boolean {
    return this.has(this.placeOf(keyword).term);
  }

  /** The tag that an alias stands for. Undefined for any other keyword, and wherever it would be a guess. */
  canonical(keyword: string): string | undefined {
    const { term, above } = this.placeOf(keyword);
    const tag = this.resolved(term);
    return tag === term || this.rowsOf(tag, above).length === 0 ? undefined : this.spelling(tag);
  }

  /** The tags that share an alias, which is therefore never replaced. */
  rivalsFor(keyword: string): string[] {
    const { term } = this.placeOf(keyword);
    const tags = new Set(this.isTag(term) ? [] : this.aliases.get(term));
    return tags.size > 1 ? [...tags].map((tag) => this.spelling(tag)) : [];
  }

  /** The terms of all tags, in the lists' order, and then those of their aliases. */
  terms(): string[] {
    return [...this.rows.keys(), ...[...this.aliases.keys()].filter((term) => !this.rows.has(term))];
  }

  /** The tag that a keyword is or stands for. */
  tagOf(keyword: string): string | undefined {
    const tag = this.resolved(this.placeOf(keyword).term);
    return this.rows.has(tag) ? this.spelling(tag) : undefined;
  }

  /** All that a keyword, or the tag that it is an alias of, implies or lies under: the nearest first. */
  implied(keyword: string): string[] {
    const { term, above } = this.placeOf(keyword);
    const start = this.resolved(term);
    const found = new Set([start]);
    const follow = (from: string, targets: string[] = []) => {
      const cycle = this.cycleOf.implications.get(from);
      for (const to of targets) if (!cycle || cycle !== this.cycleOf.implications.get(to)) found.add(to);
    };
    follow(start, above.length > 0 ? this.statedBy(this.rowsOf(start, above)) : this.implications.get(start));
    for (const from of found) if (from !== start) follow(from, this.implications.get(from));
    return [...found].slice(1).map((each) => this.spelling(each));
  }

  /** An alias has that of its tag. A name that stands under several roots of a tree has none without its path. */
  categoryOf(keyword: string): string | undefined {
    const { term, above } = this.placeOf(keyword);
    const rows = this.rowsOf(this.resolved(term), above).filter(
      ({ category, parents }) => category || parents,
    );
    const [first] = rows;
    const isDisputed = rows.some(
      ({ parents, category }) => parents && first.parents && category !== first.category,
    );
    return isDisputed ? undefined : first?.category;
  }

  private has(term: string): boolean {
    return this.rows.has(term) || this.aliases.has(term) || this.spellings.has(term);
  }

  private placeOf(keyword: string): { term: string; above: string[] } {
    const term = termOf(keyword);
    if (!term.includes('|') || this.has(term)) return { term, above: [] };
    const names = pathOf(keyword);
    return { term: termOf(names[names.length - 1]), above: names.slice(0, -1) };
  }

  private rowsOf(term: string, above: string[]): Tag[] {
    const rows = this.rows.get(term) ?? [];
    return above.length > 0 ? rows.filter((row) => liesUnder(row, above)) : rows;
  }

  private spelling(term: string): string {
    const rows = this.rows.get(term) ?? [];
    return (rows.find(({ isRule }) => !isRule) ?? rows[0])?.tag ?? this.spellings.get(term) ?? term;
  }

  /** A booru's export still lists a tag that has become an alias, with no posts. */
  private isTag(term: string): boolean {
    return this.rows.get(term)?.some(({ isRule, count }) => !isRule && count !== 0) ?? false;
  }

  /** The end of a chain of aliases, or the term itself if the chain forks or runs into a cycle. */
  private resolved(term: string): string {
    for (let at = term; ; ) {
      const targets = this.aliases.get(at);
      if (!targets || this.isTag(at)) return at;
      if (this.cycleOf.aliases.has(at) || targets.some((target) => target !== targets[0])) return term;
      at = targets[0];
    }
  }

  private statedBy(rows: Tag[]): string[] {
    const tags = [...rows.flatMap(({ implies = [] }) => implies), ...sharedParents(rows)];
    return tags.map((tag) => this.resolved(termOf(tag)));
  }

  private noteCycles(of: TagCycle['of'], edges: Map<string, string[]>): void {
    for (const terms of cyclesIn(edges)) {
      const rows = terms.flatMap((term) => this.rows.get(term) ?? []);
      const row = rows.find((each) => (of === 'aliases' ? each.aliases : each.implies)?.length) ?? rows[0];
      const { path } =
        this.lists.find(({ tags }) => this.lists.length === 1 || tags.includes(row)) ?? this.lists[0];
      const cycle = { of, tags: terms.map((term) => this.spelling(term)), path };
      this.cycles.push(cycle);
      for (const term of terms) this.cycleOf[of].set(term, cycle);
    }
  }
}
