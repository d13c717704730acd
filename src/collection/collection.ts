import type { Caption } from '../captions/index';
import type { Changes } from './catalogue';
import type { Entry } from './entry';
import { createGraph, dimensionsOf, type Layout, rowsOf, vectorsOf } from './layout';
import type { Described, Snapshot } from './snapshot';
import { fitSpace, project, type Space } from './space';
import { spellingsOf, Vocabulary } from './vocabulary';

const DEFER = { defer: true };

export const isCaptioned = ({ keywords, sentences }: Caption) => keywords.length + sentences.length > 0;

/**
 * A folder's items in memory, with the graph kept in step. Neighbour links are left pending, for the
 * owner to settle in its own time with `graph.link` or a new snapshot.
 */
export class Collection {
  readonly entries = new Map<string, Entry>();
  readonly vocabulary = new Vocabulary();
  graph;
  /** Grows whenever answers may differ. */
  revision = 0;
  captioned = 0;
  /** Items whose vectors are in the cache but not yet in the graph. */
  readonly unplaced = new Set<string>();
  /** The content whose vectors each item has in the graph. */
  private readonly placed = new Map<string, string>();
  private snapshotted = new Map<string, string>();
  private readonly drifted = new Set<string>();
  private readonly owners = new Map<string, string[]>();
  private space: Space;

  constructor(readonly layout: Layout) {
    this.graph = createGraph(layout);
    this.space = fitSpace(layout, []);
  }

  /** How many pictures have come, gone or changed since the snapshot, and how many it had. */
  get drift(): { changed: number; of: number } {
    return { changed: this.drifted.size, of: this.snapshotted.size };
  }

  isPlaced(file: string): boolean {
    return this.placed.has(file);
  }

  /** The items that a media or caption file belongs to: several where pictures share a sidecar. */
  ownersOf(path: string): Entry[] {
    const files = this.entries.has(path) ? [path] : (this.owners.get(path) ?? []);
    return files.flatMap((file) => this.entries.get(file) ?? []);
  }

  sorted(): Entry[] {
    return [...this.entries.values()].sort((a, b) => (a.file < b.file ? -1 : 1));
  }

  update({ entries, removed }: Changes): void {
    for (const file of removed) {
      this.forget(file);
      this.placed.delete(file);
      this.graph.delete(file, DEFER);
      this.track(file);
    }
    for (const entry of entries) {
      const { file, content, sidecars } = entry;
      this.forget(file);
      this.entries.set(file, entry);
      const spellings = spellingsOf(entry);
      this.vocabulary.tally(spellings, 1);
      if (isCaptioned(entry)) this.captioned++;
      for (const path of sidecars) this.owners.set(path, [...(this.owners.get(path) ?? []), file].sort());
      const outdated = this.placed.get(file) !== content && this.placed.delete(file);
      this.graph.set(file, { terms: [...spellings.keys()], ...(outdated && { looks: [] }) }, DEFER);
      this.track(file);
    }
    this.revision++;
  }

  place({ file, content, description }: Described): void {
    if (!this.unplaced.has(file) || this.entries.get(file)?.content !== content) return;
    const looks = vectorsOf(this.layout, description).map((row) => project(this.layout, this.space, row));
    this.graph.set(file, { looks }, DEFER);
    this.placed.set(file, content);
    this.unplaced.delete(file);
    this.revision++;
  }

  /** Rebuilds the graph on a snapshot. Pictures that it lacks have to be placed again, in its space. */
  adopt({ files, contents, space, counts, vectors, links }: Snapshot): void {
    const graph = createGraph(this.layout);
    const rows = rowsOf(vectors, dimensionsOf(this.layout));
    let row = 0;
    files.forEach((file, index) => {
      graph.set(file, { looks: rows.slice(row, row + counts[index]) }, DEFER);
      row += counts[index];
    });
    graph.importLinks('looks', files, links);

    this.placed.clear();
    files.forEach((file, index) => {
      if (this.entries.get(file)?.content === contents[index]) this.placed.set(file, contents[index]);
      else graph.delete(file, DEFER);
    });
    for (const entry of this.sorted())
      graph.set(entry.file, { terms: [...spellingsOf(entry).keys()] }, DEFER);

    this.graph = graph;
    this.space = space;
    this.snapshotted = new Map(files.map((file, index) => [file, contents[index]]));
    this.drifted.clear();
    for (const file of [...files, ...this.entries.keys()]) this.track(file);
    this.revision++;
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
    if (!entry) return;
    this.entries.delete(file);
    this.vocabulary.tally(spellingsOf(entry), -1);
    if (isCaptioned(entry)) this.captioned--;
    for (const path of entry.sidecars) {
      const others = this.owners.get(path)?.filter((other) => other !== file) ?? [];
      if (others.length > 0) this.owners.set(path, others);
      else this.owners.delete(path);
    }
  }
}
