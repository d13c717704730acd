import { seededRandom, TopK } from '../math/index';
import type { Facet } from './facets';
import { isNumeric } from './fields';
import type { RecordSet } from './record-set';
import { quantilesOf } from './statistics';

/** A metric: the distance between records is the weighted sum of their facets' distances. */
export type WeightedFacets = { facet: Facet; weight: number }[];

/** Up to this many rows, a search looks at all of them. */
const FEW = 1000;
const LEAF_SIZE = 96;
/** For each tree, a search also reaches about this many rows through shared terms, the rarest terms first. */
const BY_TERMS = 64;

type ProjectionTree =
  Int32Array | { pivots: Int32Array; cut: number; low: ProjectionTree; high: ProjectionTree };

export function distances(metric: WeightedFacets, row: number, others: Int32Array): Float64Array {
  const sums = new Float64Array(others.length);
  for (const { facet, weight } of metric) facet.addDistances(row, others, others.length, weight, sums, 0);
  return sums;
}

/**
 * Finds a record's nearest among some rows. Beyond a few it compares only those in its leaves of random
 * projection trees (Dasgupta and Freund, 2008), and those that the graph joins it to through rare terms.
 */
export class Neighbours {
  private readonly trees: ProjectionTree[];
  private readonly random = seededRandom();
  /** By row: the last search that met it, or Infinity if it is not among those searched. */
  private readonly lastVisit: Float64Array;
  private searches = 0;

  constructor(
    private readonly records: RecordSet,
    private readonly rows: Int32Array,
    private readonly treeMetric: WeightedFacets,
    trees = 6,
  ) {
    this.trees = rows.length > FEW ? Array.from({ length: trees }, () => this.split(rows)) : [];
    this.lastVisit = new Float64Array(records.ids.length).fill(Infinity);
    for (const row of rows) this.lastVisit[row] = 0;
  }

  /** Nearest first, without the row itself. */
  nearest(metric: WeightedFacets, row: number, count: number, without?: Set<number>): Int32Array {
    const candidates = this.trees.length > 0 ? this.candidates(metric, row) : this.rows;
    const sums = distances(metric, row, candidates);
    const best = new TopK(count);
    for (let i = 0; i < sums.length; i++)
      if (best.admits(-sums[i]) && candidates[i] !== row && !without?.has(candidates[i]))
        best.offer(i, -sums[i]);
    return best.take().ids.map((i) => candidates[i]);
  }

  private split(rows: Int32Array): ProjectionTree {
    if (rows.length <= LEAF_SIZE) return rows;
    const pivots = Int32Array.of(0, 0).map(() => rows[Math.floor(this.random() * rows.length)]);
    const second = distances(this.treeMetric, pivots[1], rows);
    const projections = distances(this.treeMetric, pivots[0], rows).map((first, i) => first - second[i]);
    const [median] = quantilesOf(projections.subarray(0, 63), [0.5]);
    // Rows at the median go together, to the side that leaves the better balance.
    const [below, above] = [-1, 1].map(
      (sign) => projections.filter((each) => sign * (each - median) > 1e-6).length,
    );
    const cut = median + (below > above ? -1e-6 : 1e-6);
    const low = rows.filter((_, i) => projections[i] < cut);
    const high = rows.filter((_, i) => projections[i] >= cut);
    if (Math.min(low.length, high.length) > rows.length / 50)
      return { pivots, cut, low: this.split(low), high: this.split(high) };
    // Other pivots may split the rows. Otherwise they are all alike, and one leaf of them is enough.
    return this.random() < 0.8 ? this.split(rows) : rows.slice(0, LEAF_SIZE);
  }

  private candidates(metric: WeightedFacets, row: number): Int32Array {
    const found: number[] = [];
    const search = ++this.searches;
    const visit = (other: number) => {
      if (this.lastVisit[other] >= search) return;
      this.lastVisit[other] = search;
      found.push(other);
    };
    for (let tree of this.trees) {
      while ('pivots' in tree) {
        const [first, second] = distances(this.treeMetric, row, tree.pivots);
        tree = first - second < tree.cut ? tree.low : tree.high;
      }
      for (const other of tree) visit(other);
    }
    const { graph, nodes, rowAt } = this.records.links;
    const fields = new Set(metric.map(({ facet }) => facet.field).filter((field) => !isNumeric(field)));
    const terms = [...fields].flatMap(({ name }) => graph.valuesOf(nodes[row], name));
    const reach = BY_TERMS * this.trees.length;
    let budget = reach;
    for (const term of terms.sort((a, b) => graph.count(a) - graph.count(b))) {
      if (budget <= 0 || graph.count(term) > 4 * reach) break;
      budget -= graph.count(term);
      graph.forEachLink(term, (node) => visit(rowAt[node]));
    }
    return Int32Array.from(found);
  }
}
