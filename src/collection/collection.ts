import { createHash } from 'node:crypto';
import type { EntryChanges } from '../captions/entry';
import { byFile, type Entry, spellingsOf } from '../captions/entry';
import { withoutLanguage } from '../captions/language';
import { leafOf } from '../captions/term';
import type { Features } from '../features/kinds';
import { type FeatureConfig, forSenses, type Sense } from './feature-config';
import { IndexedGraph, type Tokens } from './indexed-graph';
import { namesOf } from './name-tokens';
import type { ItemFeatures, Snapshot } from './snapshot';
import { TermVocabulary } from './vocabulary';

const NAMELESS = { folder: [], words: [] };

/** What we wrote ourselves teaches nothing, until a person has looked at it. */
function evidenceIn(entry: Entry): Map<string, string> {
  const spellings = spellingsOf(entry);
  if (!entry.unreviewed) return spellings;
  const ours = new Set(entry.unreviewed);
  for (const term of spellings.keys())
    if (ours.has(withoutLanguage(term)) || ours.has(leafOf(term))) spellings.delete(term);
  return spellings;
}

/** A picture's folder, and the words of its name and of the text around it in documents. */
function surroundingsOf({ file, shownIn }: Entry) {
  const names = namesOf(file);
  const words = shownIn ? [...names.words, ...shownIn.flatMap(({ words }) => words)] : names.words;
  return words.length < 2
    ? { folder: names.folder, words }
    : { folder: names.folder, words: [...new Set(words)] };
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
  private tallied?: TermVocabulary;
  private built?: IndexedGraph;
  private unbuilt?: Snapshot;
  private signed?: string;
  private readonly followers: EntryListener[] = [];

  constructor(readonly layout: FeatureConfig) {}

  get vocabulary(): TermVocabulary {
    if (this.tallied) return this.tallied;
    this.tallied = new TermVocabulary();
    for (const entry of this.entries.values()) this.tallied.tally(evidenceIn(entry), entry.paths, 1);
    return this.tallied;
  }

  get placement(): IndexedGraph {
    if (this.built) return this.built;
    const entries = this.sorted();
    const vocabulary = this.tallied ? undefined : new TermVocabulary();
    const tokensOf = (index: number) => this.tokensOf(entries[index], vocabulary);
    this.built = new IndexedGraph(this.layout, entries, tokensOf, this.unbuilt);
    this.tallied ??= vocabulary;
    this.unbuilt = undefined;
    return this.built;
  }

  get graph() {
    return this.placement.graph;
  }

  get spreads(): Record<Sense, Float32Array> {
    return forSenses((sense) => this.placement.spaces[sense].spreads);
  }

  /** The same for the same items with the same captions. */
  get signature(): string {
    if (!this.signed) {
      const hash = createHash('sha256');
      for (const entry of this.sorted()) {
        const { file, content, text, shownIn } = entry;
        hash.update(JSON.stringify([file, content, [...evidenceIn(entry).keys()], text]));
        if (shownIn) hash.update(JSON.stringify(shownIn));
      }
      this.signed = hash.digest('base64url');
    }
    return this.signed;
  }

  get drift(): IndexedGraph['drift'] {
    return this.placement.drift;
  }

  get spaces(): IndexedGraph['spaces'] {
    return this.placement.spaces;
  }

  isPlaced(file: string): boolean {
    return this.placement.isPlaced(file);
  }

  project(descriptions: Features[]): ReturnType<IndexedGraph['project']> {
    return this.placement.project(descriptions);
  }

  sorted(): Entry[] {
    return [...this.entries.values()].sort(byFile);
  }

  /** Tells of every entry that there is, and from then on of each that comes or goes. A changed one does both. */
  follow(follower: EntryListener): void {
    for (const entry of this.entries.values()) follower(entry, 1);
    this.followers.push(follower);
  }

  update({ entries, removed }: EntryChanges): void {
    const { built, tallied } = this;
    for (const file of removed) {
      this.untally(file);
      this.entries.delete(file);
      built?.remove(file);
    }
    for (const entry of entries) {
      this.untally(entry.file);
      this.entries.set(entry.file, entry);
      if (built) built.set(entry, this.tokensOf(entry, tallied));
      else tallied?.tally(evidenceIn(entry), entry.paths, 1);
      for (const follower of this.followers) follower(entry, 1);
    }
    this.signed = undefined;
    this.revision++;
  }

  place(described: ItemFeatures[]): void {
    const { placement } = this;
    placement.place(
      described.filter(
        ({ file, content }) => placement.unplaced.has(file) && this.entries.get(file)?.content === content,
      ),
    );
    this.revision++;
  }

  /** Starts the graph afresh, on a snapshot. Items that it lacks have to be placed again, in its spaces. */
  adopt(snapshot: Snapshot): void {
    this.built = undefined;
    this.unbuilt = snapshot;
    this.revision++;
  }

  private tokensOf(entry: Entry, vocabulary?: TermVocabulary): Tokens {
    const spellings = evidenceIn(entry);
    vocabulary?.tally(spellings, entry.paths, 1);
    const { folder, words } = this.layout.ignoresNames ? NAMELESS : surroundingsOf(entry);
    return { terms: [...spellings.keys()], text: entry.text ?? [], folder, words };
  }

  private untally(file: string): void {
    const entry = this.entries.get(file);
    if (!entry) return;
    this.tallied?.tally(evidenceIn(entry), entry.paths, -1);
    for (const follower of this.followers) follower(entry, -1);
  }
}
