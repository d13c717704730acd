import type { Node } from '../attributes';
import { grow } from '../grow';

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
