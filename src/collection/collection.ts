import { createHash } from 'node:crypto';
import type { Caption } from '../captions/index';
import type { Changes } from './catalogue';
import { byFile, type Entry } from './entry';
import { createGraph, type Layout, usesRegions, vectorsOf } from './layout';
import { namesOf } from './names';
import { type Described, graphOfLooks, type Snapshot } from './snapshot';
import { fitSpace, project, type Space } from './space';
import { leafOf, spellingsOf, Vocabulary } from './vocabulary';

const DEFER = { defer: true };

export const isCaptioned = ({ keywords, sentences }: Caption) => keywords.length + sentences.length > 0;

/** What we wrote ourselves teaches nothing, until a person has looked at it. */
function evidenceIn(entry: Entry): Map<string, string> {
  const spellings = spellingsOf(entry);
  if (!entry.unreviewed) return spellings;
  const ours = new Set(entry.unreviewed);
  for (const term of spellings.keys()) if (ours.has(term) || ours.has(leafOf(term))) spellings.delete(term);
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
  space: Space;
  /** Grows whenever answers may differ. */
  revision = 0;
  /** Items whose vectors are in the cache but not yet in the graph. */
  readonly unplaced = new Set<string>();
  /** The content whose vectors each item has in the graph. */
  private readonly placed = new Map<string, string>();
  private snapshotted = new Map<string, string>();
  private readonly drifted = new Set<string>();
  private signed?: string;

  constructor(readonly layout: Layout) {
    this.graph = createGraph(layout);
    this.space = fitSpace(layout, []);
  }

  /** How many pictures have come, gone or changed since the snapshot, and how many it had. */
  get drift(): { changed: number; of: number } {
    return { changed: this.drifted.size, of: this.snapshotted.size };
  }

  /** The same for the same pictures with the same captions. */
  get signature(): string {
    if (!this.signed) {
      const hash = createHash('sha256');
      for (const { file, content, keywords, sentences, paths, unreviewed, shownIn } of this.sorted()) {
        hash.update(JSON.stringify([file, content, keywords, sentences, paths, unreviewed]));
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
      this.graph.set(file, { ...this.tokensOf(entry, spellings), ...(outdated && { looks: [] }) }, DEFER);
      this.track(file);
    }
    this.signed = undefined;
    this.revision++;
  }

  place(described: Described[]): void {
    const wanted = described.filter(
      ({ file, content }) => this.unplaced.has(file) && this.entries.get(file)?.content === content,
    );
    const raw = wanted.map(({ description }) => vectorsOf(this.layout, description));
    const projected = project(this.layout, this.space, raw.flat());
    wanted.forEach(({ file, content }, index) => {
      this.graph.set(file, { looks: projected.splice(0, raw[index].length) }, DEFER);
      this.placed.set(file, content);
      this.unplaced.delete(file);
    });
    this.revision++;
  }

  /** Rebuilds the graph on a snapshot. Pictures that it lacks have to be placed again, in its space. */
  adopt(snapshot: Snapshot): void {
    const { files, contents } = snapshot;
    const graph = graphOfLooks(this.layout, snapshot);
    graph.importLinks('looks', files, snapshot.links);
    this.placed.clear();
    files.forEach((file, index) => {
      if (this.entries.get(file)?.content === contents[index]) this.placed.set(file, contents[index]);
      else graph.delete(file, DEFER);
    });
    for (const entry of this.sorted()) graph.set(entry.file, this.tokensOf(entry, evidenceIn(entry)), DEFER);

    this.graph = graph;
    this.space = snapshot.space;
    this.snapshotted = new Map(files.map((file, index) => [file, contents[index]]));
    this.drifted.clear();
    for (const file of [...files, ...this.entries.keys()]) this.track(file);
    this.revision++;
  }

  private tokensOf(entry: Entry, spellings: Map<string, string>) {
    return { terms: [...spellings.keys()], ...(!usesRegions(this.layout) && surroundingsOf(entry)) };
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
