import type { Node } from './attributes';
import { grow, Lists } from './lists';
import type { TokenLinks } from './token-links';

/** Links that are gathered first and laid out together, so that each node's list is placed once. */
export class LinkBatch {
  /** Two for each link. */
  ends = new Int32Array(0);
  weights = new Float32Array(0);
  count = 0;

  add(a: Node, b: Node, weight: number): void {
    if (this.count === this.weights.length) {
      this.weights = grow(this.weights, this.count + 1);
      this.ends = grow(this.ends, 2 * this.weights.length);
    }
    this.ends[2 * this.count] = a;
    this.ends[2 * this.count + 1] = b;
    this.weights[this.count++] = weight;
  }
}

/** A link is an entry at each end: the other node, the weight, and the position of the entry's twin. */
export const LINK_CELLS = 3;
export const WEIGHT = 1;
const TWIN = 2;

/** Subtracting a weight leaves a rounding error in the degree, so lists up to this long are summed anew. */
const SHORT_LIST = 64;

/** Undirected links. Twins make removing a weighted link from a hub as quick as from any node. */
export class Adjacency {
  /** The links that have weights of their own. */
  readonly lists = new Lists(LINK_CELLS);
  /** The others, by attribute. */
  readonly tokenLinks: TokenLinks[] = [];
  /** By node, the sum of the weights of all its links, and how many of them are `tokenLinks`. */
  degrees = new Float64Array(0);
  tokenCounts = new Int32Array(0);

  /** Makes room for a node, and for that many more of its weighted links. */
  reserve(node: Node, links: number): void {
    this.degrees = grow(this.degrees, node + 1);
    this.tokenCounts = grow(this.tokenCounts, node + 1);
    this.lists.reserve(node, links);
  }

  /** Lays out the first tokens, and the links of a batch, among `size` nodes that have none yet. */
  load(size: number, { ends, weights, count }: LinkBatch): void {
    const capacities = new Int32Array(size);
    for (let at = 0; at < 2 * count; at++) capacities[ends[at]]++;
    this.lists.layOut(capacities);
    this.degrees = new Float64Array(size);
    this.tokenCounts = new Int32Array(size);
    for (const links of this.tokenLinks) {
      links.load(size);
      for (const { lengths } of [links.tokens, links.objects]) {
        for (let node = 0; node < Math.min(size, lengths.length); node++) {
          this.tokenCounts[node] += lengths[node];
          this.degrees[node] += lengths[node] * links.weight;
        }
      }
    }
    for (let link = 0; link < count; link++) this.lay(ends[2 * link], ends[2 * link + 1], weights[link]);
  }

  forEach(node: Node, visit: (target: Node, weight: number) => void): void {
    if (this.tokenCounts[node] > 0) for (const links of this.tokenLinks) links.forEach(node, visit);
    const { cells, floats, starts, lengths } = this.lists;
    const end = starts[node] + lengths[node] * LINK_CELLS;
    for (let cell = starts[node]; cell < end; cell += LINK_CELLS) visit(cells[cell], floats[cell + WEIGHT]);
  }

  /** Works out a node's degree anew, after its token links have changed. */
  recount(node: Node): void {
    let [count, degree] = [0, 0];
    for (const links of this.tokenLinks) {
      count += links.count(node);
      degree += links.count(node) * links.weight;
    }
    for (let position = 0; position < this.lists.lengths[node]; position++)
      degree += this.weight(node, position);
    this.tokenCounts[node] = count;
    this.degrees[node] = degree;
  }

  link(a: Node, b: Node, weight: number): void {
    const positionAtA = this.lists.lengths[a];
    this.append(a, b, weight, this.lists.lengths[b]);
    this.append(b, a, weight, positionAtA);
  }

  unlink(a: Node, b: Node): void {
    const [from, to] = this.lists.lengths[a] <= this.lists.lengths[b] ? [a, b] : [b, a];
    this.unlinkWhere(from, (target) => target === to);
  }

  unlinkWhere(node: Node, matches: (target: Node) => boolean): void {
    for (let position = this.lists.lengths[node] - 1; position >= 0; position--) {
      const target = this.target(node, position);
      if (!matches(target)) continue;
      this.remove(target, this.lists.cells[this.cell(node, position) + TWIN]);
      this.remove(node, position);
    }
  }

  /** Sets the weight of the matching links to 0, and returns a function that restores it. No list is reordered. */
  mute(node: Node, matches: (target: Node) => boolean): () => void {
    const { cells, floats, lengths } = this.lists;
    const muted: { target: Node; ends: number[]; weight: number; degree: number }[] = [];
    const own = this.degrees[node];
    for (let position = 0; position < lengths[node]; position++) {
      const cell = this.cell(node, position);
      const [target, weight] = [cells[cell], floats[cell + WEIGHT]];
      if (!matches(target)) continue;
      const ends = [cell, this.cell(target, cells[cell + TWIN])];
      muted.push({ target, ends, weight, degree: this.degrees[target] });
      for (const end of ends) floats[end + WEIGHT] = 0;
      this.degrees[node] -= weight;
      this.degrees[target] -= weight;
    }
    return () => {
      this.degrees[node] = own;
      for (const { target, ends, weight, degree } of muted) {
        for (const end of ends) floats[end + WEIGHT] = weight;
        this.degrees[target] = degree;
      }
    };
  }

  /** The same for an object's links to the tokens of one attribute. */
  muteTokens(object: Node, links: TokenLinks): () => void {
    if (links.muted.has(object)) return () => {};
    const tokens = links.tokens.read(object);
    const before = [object, ...tokens].map((node) => ({ node, degree: this.degrees[node] }));
    links.toggle(object);
    this.degrees[object] -= tokens.length * links.weight;
    for (const token of tokens) this.degrees[token] -= links.weight;
    return () => {
      links.toggle(object);
      for (const { node, degree } of before) this.degrees[node] = degree;
    };
  }

  /** Links two nodes whose lists have room. */
  private lay(a: Node, b: Node, weight: number): void {
    const { cells, floats, starts, lengths } = this.lists;
    const cellA = starts[a] + lengths[a] * LINK_CELLS;
    const cellB = starts[b] + lengths[b] * LINK_CELLS;
    cells[cellA] = b;
    cells[cellB] = a;
    floats[cellA + WEIGHT] = floats[cellB + WEIGHT] = weight;
    cells[cellA + TWIN] = lengths[b]++;
    cells[cellB + TWIN] = lengths[a]++;
    this.degrees[a] += weight;
    this.degrees[b] += weight;
  }

  private target(node: Node, position: number): Node {
    return this.lists.cells[this.cell(node, position)];
  }

  private weight(node: Node, position: number): number {
    return this.lists.floats[this.cell(node, position) + WEIGHT];
  }

  private cell(node: Node, position: number): number {
    return this.lists.starts[node] + position * LINK_CELLS;
  }

  private append(node: Node, target: Node, weight: number, twin: number): void {
    const cell = this.lists.append(node, target);
    this.lists.floats[cell + WEIGHT] = weight;
    this.lists.cells[cell + TWIN] = twin;
    this.degrees[node] += Math.fround(weight);
  }

  private remove(node: Node, position: number): void {
    const { cells, lengths } = this.lists;
    const last = --lengths[node];
    this.degrees[node] -= this.weight(node, position);
    if (position !== last) {
      const hole = this.cell(node, position);
      const source = this.cell(node, last);
      for (let i = 0; i < LINK_CELLS; i++) cells[hole + i] = cells[source + i];
      cells[this.cell(cells[hole], cells[hole + TWIN]) + TWIN] = position;
    }
    if (last <= SHORT_LIST) this.recount(node);
  }
}
