import { createHash } from 'node:crypto';
import type { Caption } from '../captions/index';
import { bareTerm } from '../captions/language';
import type { Description } from '../features/kinds';
import type { Changes } from './catalogue';
import { byFile, type Entry } from './entry';
import { createGraph, forSenses, type Layout, SENSES, type Sense, usesRegions, vectorsOf } from './layout';
import { namesOf } from './names';
import { type Described, graphOfVectors, type Snapshot } from './snapshot';
import { fitSpace, project, type Space } from './space';
import { leafOf, spellingsOf, Vocabulary } from './vocabulary';

const DEFER = { defer: true };
const UNSEEN = forSenses((): Float32Array[] => []);

export const isCaptioned = ({ keywords, sentences }: Caption) => keywords.length + sentences.length > 0;

/** What we wrote ourselves teaches nothing, until a person has looked at it. */
function evidenceIn(entry: Entry): Map<string, string> {
  const spellings = spellingsOf(entry);
  if (!entry.unreviewed) return spellings;
  const ours = new Set(entry.unreviewed);
  for (const term of spellings.keys())
    if (ours.has(bareTerm(term)) || ours.has(leafOf(term))) spellings.delete(term);
  return spellings;
}

/** A picture's folder, and the words of its name and of the text around it in documents. */
function surroundingsOf({ file, shownIn }: Entry) {
  const names = namesOf(file);
  if (!shownIn) return names;
  return { ...names, words: [...new Set([...names.words, ...shownIn.flatMap(({ words }) => words)])] };
}

/**
 * Items that share their evidence, with the graph kept in step. Neighbour links are left pending, for the
 * owner to settle in its own time with `graph.link` or a new snapshot.
 */
export class Collection {
  readonly entries = new Map<string, Entry>();
  readonly vocabulary = new Vocabulary();
  graph;
  spaces: Record<Sense, Space>;
  /** Grows whenever answers may differ. */
  revision = 0;
  /** Items whose vectors are in the cache but not yet in the graph. */
  readonly unplaced = new Set<string>();
  /** The content whose vectors each item has in the graph. */
  private readonly placed = new Map<string, string>();
  private snapshotted = new Map<string, string>();
  private readonly drifted = new Set<string>();
  /** How many items had each sense when its space was fitted. */
  private fitted = forSenses(() => 0);
  private signed?: string;

  constructor(readonly layout: Layout) {
    this.graph = createGraph(layout);
    this.spaces = forSenses((sense) => fitSpace(layout, sense, []));
  }

  /** How many pictures have come, gone or changed since the snapshot, and how many it had. */
  get drift(): { changed: number; of: number } {
    return { changed: this.drifted.size, of: this.snapshotted.size };
  }

  /** Whether a sense has many more items than its space was fitted on, as when sounds join many pictures. */
  get outgrown(): boolean {
    return SENSES.some((sense) => this.graph.holders(sense) > 1.5 * this.fitted[sense] + 1);
  }

  get spreads(): Record<Sense, Float32Array> {
    return forSenses((sense) => this.spaces[sense].spreads);
  }

  /** The same for the same pictures with the same captions. */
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

  isPlaced(file: string): boolean {
    return this.placed.has(file);
  }

  sorted(): Entry[] {
    return [...this.entries.values()].sort(byFile);
  }

  update({ entries, removed }: Changes): void {
    for (const file of removed) {
      this.forget(file);
      this.placed.delete(file);
      this.graph.delete(file, DEFER);
      this.track(file);
    }
    for (const entry of entries) {
      const { file, content } = entry;
      this.forget(file);
      this.entries.set(file, entry);
      const spellings = evidenceIn(entry);
      this.vocabulary.tally(spellings, entry.paths, 1);
      const outdated = this.placed.get(file) !== content && this.placed.delete(file);
      this.graph.set(file, { ...this.tokensOf(entry, spellings), ...(outdated && UNSEEN) }, DEFER);
      this.track(file);
    }
    this.signed = undefined;
    this.revision++;
  }

  place(described: Described[]): void {
    const wanted = described.filter(
      ({ file, content }) => this.unplaced.has(file) && this.entries.get(file)?.content === content,
    );
    const values = this.project(wanted.map(({ description }) => description));
    wanted.forEach(({ file, content }, index) => {
      this.graph.set(file, values[index], DEFER);
      this.placed.set(file, content);
      this.unplaced.delete(file);
    });
    this.revision++;
  }

  /** The vectors that items with these descriptions would have in the graph. */
  project(descriptions: Description[]): Record<Sense, Float32Array[]>[] {
    const bySense = forSenses((sense) => {
      const raw = descriptions.map((description) => vectorsOf(this.layout, sense, description));
      const projected = project(this.layout, sense, this.spaces[sense], raw.flat());
      return raw.map((vectors) => projected.splice(0, vectors.length));
    });
    return descriptions.map((_, index) => forSenses((sense) => bySense[sense][index]));
  }

  /** Rebuilds the graph on a snapshot. Pictures that it lacks have to be placed again, in its space. */
  adopt(snapshot: Snapshot): void {
    const { files, contents, layers } = snapshot;
    const graph = graphOfVectors(this.layout, files, layers);
    for (const { sense, links } of layers) graph.importLinks(sense, files, links);
    this.fitted = forSenses((sense) => graph.holders(sense));
    this.placed.clear();
    files.forEach((file, index) => {
      if (this.entries.get(file)?.content === contents[index]) this.placed.set(file, contents[index]);
      else graph.delete(file, DEFER);
    });
    for (const entry of this.sorted()) graph.set(entry.file, this.tokensOf(entry, evidenceIn(entry)), DEFER);

    this.graph = graph;
    this.spaces = forSenses(
      (sense) => layers.find((layer) => layer.sense === sense)?.space ?? fitSpace(this.layout, sense, []),
    );
    this.snapshotted = new Map(files.map((file, index) => [file, contents[index]]));
    this.drifted.clear();
    for (const file of [...files, ...this.entries.keys()]) this.track(file);
    this.revision++;
  }

  private tokensOf(entry: Entry, spellings: Map<string, string>) {
    return {
      terms: [...spellings.keys()],
      text: entry.text ?? [],
      ...(!usesRegions(this.layout) && surroundingsOf(entry)),
    };
  }

  private track(file: string): void {
    const content = this.entries.get(file)?.content;
    if (content && !this.placed.has(file)) this.unplaced.add(file);
    else this.unplaced.delete(file);
    if (content === this.snapshotted.get(file)) this.drifted.delete(file);
    else this.drifted.add(file);
  }

  private forget(file: string): void {
    const entry = this.entries.get(file);
    if (entry) this.vocabulary.tally(evidenceIn(entry), entry.paths, -1);
    this.entries.delete(file);
  }
}
