import { Adjacency } from './adjacency';
import type { Node } from './attributes';

/** Hands out node ids, and knows what each one stands for. */
export class Nodes {
  readonly adjacency = new Adjacency();
  readonly labels: string[] = [];
  /** Undefined for an object. */
  readonly attributes: (string | undefined)[] = [];
  private readonly free: Node[] = [];

  add(attribute: string | undefined, label: string, expectedLinks: number): Node {
    const node = this.name(attribute, label);
    this.adjacency.reserve(node, expectedLinks);
    return node;
  }

  /** A node that `adjacency.load` has yet to admit. */
  name(attribute: string | undefined, label: string): Node {
    const node = this.free.pop() ?? this.labels.length;
    this.labels[node] = label;
    this.attributes[node] = attribute;
    return node;
  }

  remove(node: Node): void {
    this.adjacency.unlinkWhere(node, () => true);
    this.labels[node] = '';
    this.free.push(node);
  }
}
