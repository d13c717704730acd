import { Adjacency } from './adjacency';
import type { Node } from './attributes';
import { Lists } from './lists';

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

  /** Adds a node without room for links, which `adjacency.load` makes later. */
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

/** The nodes and links of one attribute. */
export abstract class Layer {
  /** For each object, its value nodes in the order given. */
  readonly values = new Lists(1);
  holders = 0;
  /** Grows whenever its values or their links change. */
  version = 0;

  constructor(
    readonly name: string,
    protected readonly nodes: Nodes,
    protected readonly weight = 1,
  ) {
    if (!(weight >= 0 && weight < Infinity))
      throw new RangeError(`The weight of "${name}" must be 0 or more.`);
  }

  /** Throws if the value is not of this attribute's domain. */
  abstract check(value: unknown): void;

  /** Links the object to these values, and unlinks it from its former ones. Returns the new value nodes. */
  protected abstract exchange(object: Node, former: Node[], values: readonly unknown[]): Node[];

  replace(object: Node, values: readonly unknown[]): void {
    const former = this.values.read(object);
    if (former.length + values.length === 0) return;
    this.version++;
    const current = this.exchange(object, former, values);
    this.holders += Math.sign(current.length) - Math.sign(former.length);
    this.values.clear(object);
    this.values.reserve(object, current.length);
    for (const value of current) this.values.append(object, value);
    this.nodes.adjacency.recount(object);
  }
}
