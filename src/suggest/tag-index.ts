import type { Tag } from '../captions/tag-lists/tag';
import { fold } from './matching';

interface TagMatch {
  tag: string;
  alias?: string;
}

/** Where a later word begins. In scripts without spaces, any character may begin one. */
const LATER_WORD = /[^\p{L}\p{N}](?=\S)|.(?=[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])/gu;

const firstTwo = (text: string) => (text.charCodeAt(0) << 15) ^ text.charCodeAt(1);

/** Finds values by the beginning of their keys, in the order in which they were added. */
class PrefixIndex<Value> {
  private readonly keys: string[] = [];
  private readonly values: Value[] = [];
  private readonly byOne = new Map<number, number[]>();
  private readonly byTwo = new Map<number, number[]>();

  add(key: string, value: Value): void {
    this.append(this.byOne, key.charCodeAt(0));
    this.append(this.byTwo, firstTwo(key));
    this.keys.push(key);
    this.values.push(value);
  }

  *find(typed: string): Iterable<Value> {
    if (typed === '') return yield* this.values;
    const bucket = typed.length === 1 ? this.byOne.get(typed.charCodeAt(0)) : this.byTwo.get(firstTwo(typed));
    for (const at of bucket ?? []) if (this.keys[at].startsWith(typed)) yield this.values[at];
  }

  private append(buckets: Map<number, number[]>, code: number): void {
    const bucket = buckets.get(code);
    if (bucket) bucket.push(this.keys.length);
    else buckets.set(code, [this.keys.length]);
  }
}

/** The tags of tag lists, to be offered before any caption has them. */
export class TagIndex {
  private readonly starts = new PrefixIndex<TagMatch>();
  private readonly laterWords = new PrefixIndex<TagMatch>();
  private readonly aliases = new PrefixIndex<TagMatch>();

  constructor(tags: Tag[]) {
    for (const { tag, aliases } of [...tags].sort((a, b) => (b.count ?? 0) - (a.count ?? 0))) {
      const folded = fold(tag);
      const match = { tag };
      this.starts.add(folded, match);
      while (LATER_WORD.test(folded)) this.laterWords.add(folded.slice(LATER_WORD.lastIndex), match);
      for (const alias of aliases) this.aliases.add(fold(alias), { tag, alias });
    }
  }

  /** By beginning, then by later word, then by alias; in each, the commonest first. A tag comes once. */
  match(typed: string, top: number): TagMatch[] {
    const query = fold(typed);
    const found = new Map<string, TagMatch>();
    for (const index of [this.starts, this.laterWords, this.aliases]) {
      for (const match of index.find(query)) {
        if (found.size >= top) break;
        const folded = fold(match.tag);
        if (!found.has(folded)) found.set(folded, match);
      }
    }
    return [...found.values()];
  }
}
