import { addScaled, type Node, normalise } from '../graph/index';
import type { ItemGraph } from './item-graph';

export interface ViewSettings {
  /** From 0 to 1: how much of the space's whitening is kept. Few captions tend to want less. */
  whitening: number;
  /** The weight of one step of the walk among pictures, next to the picture itself. */
  smoothing: number;
}

/** Bounds the memory of a long session: 15 MB. */
const MOST_KEPT = 20_000;

/** Pictures' vectors as the learner compares them. Smoothing lets uncaptioned pictures teach, too. */
export class Views {
  private readonly scales: Float32Array;
  private readonly kept = new Map<Node, Float32Array>();

  constructor(
    private readonly graph: ItemGraph,
    spreads: Float32Array,
    private readonly settings: ViewSettings,
  ) {
    this.scales = spreads.map((spread) => spread ** (1 - settings.whitening));
  }

  /** In the graph's own space, so it can be searched for. */
  smoothed(look: Node): Float32Array {
    const { graph } = this;
    const vector = graph.vector(look).slice();
    if (this.settings.smoothing === 0) return vector;
    const links: [Node, number][] = [];
    graph.forEachLink(look, (other, weight) => {
      if (graph.attributeOf(other) === 'looks') links.push([other, weight]);
    });
    const total = links.reduce((sum, [, weight]) => sum + weight, 0);
    for (const [other, weight] of links)
      addScaled(vector, graph.vector(other), (this.settings.smoothing * weight) / total);
    return vector;
  }

  of(look: Node): Float32Array {
    let view = this.kept.get(look);
    if (view) return view;
    view = this.smoothed(look);
    for (let i = 0; i < view.length; i++) view[i] *= this.scales[i];
    if (this.kept.size === MOST_KEPT) this.kept.clear();
    this.kept.set(look, normalise(view));
    return view;
  }
}
