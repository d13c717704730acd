import type { Features } from '../features/kinds';
import type { FirstTokens } from '../graph/index';
import { createGraph, type FeatureConfig, forSenses, SENSES, type Sense } from './feature-config';
import type { ItemFeatures, Snapshot } from './snapshot';
import { fitSpace, projectEach, type Space } from './space';

export type Tokens = Partial<Record<'terms' | 'text' | 'folder' | 'words', string[]>>;

interface GraphItem {
  file: string;
  /** Absent until its description is in the cache. */
  content?: string;
}

const DEFER = { defer: true };
const NO_VECTORS = forSenses((): Float32Array[] => []);

/** A graph that began as a snapshot, and which of its items' vectors are in it. New links are left pending. */
export class IndexedGraph {
  readonly graph;
  readonly spaces: Record<Sense, Space>;
  /** Items whose vectors are in the cache but not yet in the graph. */
  readonly unplaced = new Set<string>();
  /** By node, the content whose vectors an item has in the graph, and the one that it had in the snapshot. */
  private readonly placed: (string | undefined)[];
  private readonly snapshotted: (string | undefined)[];
  private readonly drifted = new Set<string>();
  private readonly snapshotSize: number;
  /** How many items had each sense in the snapshot. */
  private readonly fitted: Record<Sense, number>;

  /** The graph takes over the snapshot's arrays. */
  constructor(
    private readonly config: FeatureConfig,
    items: GraphItem[],
    tokens: FirstTokens,
    { files, contents, layers }: Omit<Snapshot, 'mended'> = { files: [], contents: [], layers: [] },
  ) {
    const graph = createGraph(config);
    this.graph = graph;
    this.spaces = forSenses(
      (sense) => layers.find((layer) => layer.sense === sense)?.space ?? fitSpace(config, sense, []),
    );
    graph.load(
      items.map(({ file }) => file),
      tokens,
      layers.map((layer) => ({ ...layer, attribute: layer.sense, objects: files })),
    );
    const objects = files.map((file, index) =>
      items[index]?.file === file ? index : (graph.objectNode(file) ?? graph.set(file, {})),
    );
    this.fitted = forSenses((sense) => graph.holders(sense));
    this.snapshotSize = files.length;

    this.snapshotted = new Array(items.length);
    objects.forEach((object, index) => {
      this.snapshotted[object] = contents[index];
    });
    this.placed = this.snapshotted.slice();
    objects.forEach((object, index) => {
      if (object >= items.length) this.remove(files[index]);
    });
    items.forEach((item, object) => {
      if (item.content !== this.placed[object]) this.set(item, {});
    });
  }

  /** How many items have come, gone or changed since the snapshot, and how many it had. */
  get drift(): { changed: number; of: number } {
    return { changed: this.drifted.size, of: this.snapshotSize };
  }

  /** Whether a sense has many more items than its space was fitted on, as when sounds join many pictures. */
  get outgrown(): boolean {
    return SENSES.some((sense) => this.graph.holders(sense) > 1.5 * this.fitted[sense] + 1);
  }

  isPlaced(file: string): boolean {
    return this.placed[this.graph.objectNode(file) ?? -1] !== undefined;
  }

  set({ file, content }: GraphItem, tokens: Tokens): void {
    const object = this.graph.set(file, tokens);
    if (this.placed[object] !== undefined && this.placed[object] !== content) {
      this.graph.set(file, NO_VECTORS, DEFER);
      this.placed[object] = undefined;
    }
    if (content === this.placed[object]) this.unplaced.delete(file);
    else this.unplaced.add(file);
    if (content !== this.snapshotted[object]) this.drifted.add(file);
    else if (content !== undefined) this.drifted.delete(file);
  }

  remove(file: string): void {
    const object = this.graph.objectNode(file);
    if (object === undefined) return;
    if (this.snapshotted[object] !== undefined) this.drifted.add(file);
    this.placed[object] = this.snapshotted[object] = undefined;
    this.unplaced.delete(file);
    this.graph.delete(file, DEFER);
  }

  /** Each must be unplaced, and have the content that was last set. */
  place(described: ItemFeatures[]): void {
    const values = this.project(described.map(({ description }) => description));
    described.forEach(({ file, content }, index) => {
      this.placed[this.graph.set(file, values[index], DEFER)] = content;
      this.unplaced.delete(file);
    });
  }

  /** The vectors that items with these descriptions would have in the graph. */
  project(descriptions: Features[]): Record<Sense, Float32Array[]>[] {
    const bySense = forSenses((sense) => projectEach(this.config, sense, this.spaces[sense], descriptions));
    return descriptions.map((_, index) => forSenses((sense) => bySense[sense][index]));
  }
}
