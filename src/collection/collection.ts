import { createHash } from 'node:crypto';
import { byFile, type Entry, type EntryChanges } from '../captions/entry';
import { termOf } from '../captions/term';
import { termUseIdsOf, termUses, termUsesOf } from '../captions/term-uses';
import { parentOf } from '../scan/folder-tree';
import { stemOf } from '../scan/pairing/file-names';
import { type FeatureConfig, forSenses, type Sense } from './feature-config';
import { IndexedGraph, type Tokens } from './indexed-graph';
import type { ItemFeatures, Snapshot } from './snapshot';
import { TermVocabulary } from './vocabulary';

/** A hash or random identifier: its letters are no words. */
const OPAQUE = /^(?=.*\d)[\da-f]{6,}$|\d\p{L}+\d+\p{L}/iu;
const NUMBER = /^\d+$/;
const DATE = /\b(\d{4})-(\d\d)-(\d\d)/;
const ONE_PLAIN_PART = /^[a-z\d]+$/i;
const BETWEEN_PARTS = /[^\p{L}\p{M}\p{N}]+/u;
const WORD = /\p{Lu}?[\p{Ll}\p{M}]{2,}|\p{Lu}{2,}(?!\p{Ll})|[\p{Lo}\p{M}]+|(?:19|20)\d{6}/gu;

/** The directory of a file, and the words and the date in its name. */
function namesOf(file: string): { folder: string[]; words: string[] } {
  const name = stemOf(file.slice(file.lastIndexOf('/') + 1));
  const parts = ONE_PLAIN_PART.test(name)
    ? [name]
    : name.normalize().replace(DATE, '$1$2$3').split(BETWEEN_PARTS);
  const words: string[] = [];
  for (const part of parts) {
    if (OPAQUE.test(part) && !NUMBER.test(part)) continue;
    for (const word of part.match(WORD) ?? []) words.push(word.toLowerCase());
  }
  return { folder: [parentOf(file)], words };
}

const NO_NAMES = { folder: [], words: [] };

const termsOf = (entry: Entry) => termUsesOf(entry).map(({ term }) => term);

/** A picture's folder, and the words of its name and of the text around it in documents. */
function namesAround({ file, shownIn }: Entry) {
  const names = namesOf(file);
  const words = shownIn ? [...names.words, ...shownIn.flatMap(({ words }) => words)] : names.words;
  return { folder: names.folder, words: words.length < 2 ? words : [...new Set(words)] };
}

type EntryListener = (entry: Entry, change: 1 | -1) => void;

/**
 * Items that share their evidence, with the graph kept in step. Neighbour links are left pending, for the
 * owner to settle in its own time with `graph.link` or a new snapshot. The graph and the vocabulary are built when
 * they are first asked for, since an edit needs neither and opening a folder brings its items in several steps.
 */
export class Collection {
  readonly entries = new Map<string, Entry>();
  /** Grows whenever answers may differ. */
  revision = 0;
  private builtVocabulary?: TermVocabulary;
  private built?: IndexedGraph;
  private snapshot?: Snapshot;
  private cachedSignature?: string;
  private readonly listeners: EntryListener[] = [];

  constructor(readonly config: FeatureConfig) {}

  get vocabulary(): TermVocabulary {
    this.builtVocabulary ??= TermVocabulary.of(Array.from(this.entries.values(), termUseIdsOf));
    return this.builtVocabulary;
  }

  get indexed(): IndexedGraph {
    if (this.built) return this.built;
    const entries = this.sorted();
    const terms = {
      attribute: 'terms',
      lists: entries.map(termUseIdsOf),
      texts: termUses.map(({ term }) => term),
    };
    const tokens = { numbered: terms, others: (index: number) => this.surroundingsOf(entries[index]) };
    this.built = new IndexedGraph(this.config, entries, tokens, this.snapshot);
    this.snapshot = undefined;
    return this.built;
  }

  get graph() {
    return this.indexed.graph;
  }

  get spreads(): Record<Sense, Float32Array> {
    return forSenses((sense) => this.indexed.spaces[sense].spreads);
  }

  /** The same for the same items with the same captions. */
  get signature(): string {
    if (!this.cachedSignature) {
      const hash = createHash('sha256');
      for (const entry of this.sorted()) {
        const { file, content, text, shownIn, people } = entry;
        hash.update(JSON.stringify([file, content, termsOf(entry), text]));
        if (shownIn) hash.update(JSON.stringify(shownIn));
        if (people) hash.update(JSON.stringify(people));
      }
      this.cachedSignature = hash.digest('base64url');
    }
    return this.cachedSignature;
  }

  isPlaced(file: string): boolean {
    return this.indexed.isPlaced(file);
  }

  sorted(): Entry[] {
    return [...this.entries.values()].sort(byFile);
  }

  /** Tells of every entry that there is, and from then on of each that comes or goes. A changed one does both. */
  follow(listener: EntryListener): void {
    for (const entry of this.entries.values()) listener(entry, 1);
    this.listeners.push(listener);
  }

  update({ entries, removed }: EntryChanges): void {
    const { built, builtVocabulary } = this;
    for (const file of removed) {
      this.untally(file);
      this.entries.delete(file);
      built?.remove(file);
    }
    for (const entry of entries) {
      this.untally(entry.file);
      this.entries.set(entry.file, entry);
      built?.set(entry, { terms: termsOf(entry), ...this.surroundingsOf(entry) });
      builtVocabulary?.tally(termUseIdsOf(entry), 1);
      for (const listener of this.listeners) listener(entry, 1);
    }
    this.cachedSignature = undefined;
    this.revision++;
  }

  place(described: ItemFeatures[]): void {
    const { indexed } = this;
    indexed.place(
      described.filter(
        ({ file, content }) => indexed.unplaced.has(file) && this.entries.get(file)?.content === content,
      ),
    );
    this.revision++;
  }

  /** Starts the graph afresh, on a snapshot. Items that it lacks have to be placed again, in its spaces. */
  adopt(snapshot: Snapshot): void {
    this.built = undefined;
    this.snapshot = snapshot;
    this.revision++;
  }

  /** An item's tokens beside its terms. */
  private surroundingsOf(entry: Entry): Tokens {
    const { folder, words } = this.config.ignoresNames ? NO_NAMES : namesAround(entry);
    // As terms, people's names would make a picture seem to be captioned, and with nothing else.
    const named = entry.people ? [...new Set([...words, ...entry.people.map(termOf)])] : words;
    return { text: entry.text ?? [], folder, words: named };
  }

  private untally(file: string): void {
    const entry = this.entries.get(file);
    if (!entry) return;
    this.builtVocabulary?.tally(termUseIdsOf(entry), -1);
    for (const listener of this.listeners) listener(entry, -1);
  }
}
