/** The folder's word lists and tag lists as one list, and the work of giving its words meanings. */
import { termOf } from '../../captions/index';
import { TagRules } from '../../captions/tag-lists/rules';
import { rowsOfAll, type Tag, type TagList } from '../../captions/tag-lists/tag';
import type { Problem } from '../../protocol/engine';
import { promptFor, type Word } from '../../suggest/new-words/index';
import { TagIndex } from '../../suggest/tag-index';
import { derived } from '../derived';
import { starterWords } from '../starter-words/index';
import { promisingWords, type WordListHost } from './long-list';

/** A list of up to this many words is embedded whole. A word takes about 40 ms, once. */
const EMBEDDED_WHOLE = 1000;
/** Of a longer list, the commonest words are embedded, and those that promise most for the pictures at hand. */
const COMMONEST = 100;
/** A long list is searched again once the pictures have grown by this factor. */
const GROWTH = 1.25;
const TAGS_NAMED = 10;

/** The words of a list that the starter words spell or are synonyms of, with the meanings that we ship. */
const shippedWords = derived(({ tags }: WordList) => {
  const lexicon = starterWords();
  const shipped = new Map<string, Word>();
  for (const { tag } of tags) {
    const starter = lexicon.find(tag);
    if (starter) shipped.set(tag, { ...starter, text: tag });
  }
  return shipped;
});

const termsOf = derived(({ tags }: WordList) => new Set(tags.map(({ tag }) => termOf(tag))));

/** A word with no count may be as rare as the last. */
const ranksOf = derived(
  ({ tags }: WordList) =>
    new Map(tags.map(({ tag, count }, at) => [tag, count === undefined ? tags.length : at])),
);

const lacksOwnMeaning = (tag: string) => promptFor(starterWords().find(tag)?.text ?? '') !== promptFor(tag);

export class WordList {
  /** The commonest first. */
  readonly tags: Tag[];
  readonly rules: TagRules;
  readonly index: TagIndex;
  /** The words that have been sent to be embedded, with those that are done. */
  private readonly wanted = new Map<string, Word | undefined>();
  private known?: { termRevision: number; words: Word[] };
  private hasBegun = false;
  /** How many pictures there were when a long list was last searched. */
  private searchedAt = 0;
  private search?: AbortController;

  constructor(
    lists: TagList[],
    private readonly host: WordListHost,
    private readonly changed: () => void,
  ) {
    this.rules = new TagRules(lists);
    const rows = rowsOfAll(lists).filter(({ tag, count }) => count !== 0 || !this.rules.canonical(tag));
    this.tags = rows.filter(({ isRule }) => !isRule).sort((a, b) => (b.count ?? 0) - (a.count ?? 0));
    this.index = new TagIndex(
      this.tags.concat(rows.filter(({ isRule, aliases }) => isRule && aliases.length > 0)),
    );
  }

  get problems(): Problem[] {
    return this.rules.cycles.map(({ of, tags, path }) => {
      const named = tags.slice(0, TAGS_NAMED).map((tag) => `“${tag}”`);
      if (tags.length > TAGS_NAMED) named.push(`${tags.length - TAGS_NAMED} more`);
      return { file: path, path, message: `A cycle of ${of} is not followed: ${named.join(', ')}.` };
    });
  }

  get isPending(): boolean {
    return this.search !== undefined;
  }

  /** Those that have meanings so far. The array stays the same until more have. */
  get words(): Word[] {
    const { meanings } = this.host;
    if (this.known?.termRevision === meanings.termRevision) return this.known.words;
    for (const [tag, word] of this.wanted) {
      const meaning = word ? undefined : meanings.ofTerm(tag);
      if (meaning) this.wanted.set(tag, starterWords().wordFor(tag, meaning));
    }
    const byTerm = new Map<string, Word>();
    for (const [tag, word] of [...shippedWords(this), ...this.wanted])
      if (word) byTerm.set(termOf(tag), word);
    this.known = { termRevision: meanings.termRevision, words: [...byTerm.values()] };
    return this.known.words;
  }

  has(term: string): boolean {
    return termsOf(this).has(term);
  }

  /**
   * The log-odds that a word loses for standing far down a long list. A picture has no more true words for the list
   * being longer, and by Zipf's law a word's chance falls with its rank. The starter list says how common its own are.
   */
  rarityOf({ text, listed }: Word): number {
    return listed ? 0 : Math.max(0, Math.log((ranksOf(this).get(text) ?? 0) / EMBEDDED_WHOLE));
  }

  /** Goes on giving words meanings. `isIndexed` says that the first pass over the pictures is done. */
  schedule(isIndexed: boolean): void {
    const { meanings, collections } = this.host;
    if (this.tags.length === 0 || !meanings.cacheKey || this.search) return;
    const isLong = this.tags.length > EMBEDDED_WHOLE;
    const commonest = () =>
      this.tags
        .slice(0, isLong ? COMMONEST : undefined)
        .map(({ tag }) => tag)
        .filter(lacksOwnMeaning);
    if (!this.hasBegun) {
      this.hasBegun = true;
      this.want(commonest());
    }
    const pictures = collections.items.byMedium.picture + collections.items.byMedium.clip;
    if (!isLong || !isIndexed || pictures <= GROWTH * this.searchedAt) return;
    this.searchedAt = pictures;
    this.search = new AbortController();
    const shipped = shippedWords(this);
    const rest = this.tags.slice(COMMONEST).filter(({ tag }) => !shipped.has(tag));
    void promisingWords(this.host, { commonest: commonest(), rest }, this.search.signal)
      .then((words) => this.want(words))
      // A model that fails says so in the status, and the words that have meanings still serve.
      .catch(() => {})
      .finally(() => {
        this.search = undefined;
        this.changed();
      });
  }

  stop(): void {
    this.search?.abort();
  }

  private want(tags: string[]): void {
    const added = tags.filter((tag) => !this.wanted.has(tag));
    for (const tag of added) this.wanted.set(tag, undefined);
    this.known = undefined;
    this.host.meanings.wantTerms(added);
  }
}
