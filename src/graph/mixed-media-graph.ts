import { LinkBatch } from './adjacency';
import type { Attribute, FirstTokens, Links, Nearest, Node, Values, Vectors } from './attributes';
import type { Layer } from './layer';
import { Nodes } from './layer';
import { NeighbourLayer } from './neighbours/layer';
import { VACANT } from './neighbours/slots';
import { TokenLayer } from './token-layer';
import { ForwardPush, type Seeds, type Walk, type WalkOptions, walkProblem } from './walk';

interface ChangeOptions {
  /** Puts off the search for neighbours: the values exist, but their links are pending. */
  defer?: boolean;
}

/** Objects with set-valued attributes, as one graph (Pan, Yang, Faloutsos and Duygulu, 2004). */
export class MixedMediaGraph<Schema extends Record<string, Attribute> = Record<string, Attribute>> {
  private readonly nodes = new Nodes();
  private readonly adjacency = this.nodes.adjacency;
  private readonly push = new ForwardPush(this.adjacency);
  private readonly objectNodes = new Map<string, Node>();
  private readonly layers = new Map<string | undefined, Layer>();
  private readonly neighbourLayers: NeighbourLayer[];
  private changes = 0;

  constructor(readonly attributes: Schema) {
    for (const [name, attribute] of Object.entries(attributes)) {
      const layer =
        attribute.kind === 'tokens'
          ? new TokenLayer(name, this.nodes, attribute.weight)
          : new NeighbourLayer(name, this.nodes, attribute);
      this.layers.set(name, layer);
    }
    this.neighbourLayers = [...this.layers.values()].filter((layer) => layer instanceof NeighbourLayer);
  }

  /** Grows with every change. */
  get version(): number {
    return this.changes;
  }

  /** Grows with every change to one attribute's values, or to the links between them. */
  versionOf(attribute: string): number {
    return this.layer(attribute).version;
  }

  /** An upper bound on node ids. */
  get size(): number {
    return this.nodes.labels.length;
  }

  /** The number of values whose links are pending. With none, the graph equals a fresh build. */
  get pending(): number {
    return this.neighbourLayers.reduce((sum, layer) => sum + layer.pending.size, 0);
  }

  /** Creates the object, or replaces just the named attributes. A bad value changes nothing. */
  set(name: string, values: Values<Schema>, options?: ChangeOptions): Node {
    const changes: [Layer, readonly unknown[]][] = [];
    let links = 0;
    for (const [attribute, list] of Object.entries<readonly unknown[] | undefined>(values)) {
      if (!list) continue;
      const layer = this.layer(attribute);
      if (!Array.isArray(list)) throw new TypeError(`The values of "${attribute}" must be in an array.`);
      for (const value of list) layer.check(value);
      changes.push([layer, list]);
      if (layer instanceof NeighbourLayer) links += list.length;
    }
    const object = this.objectNodes.get(name) ?? this.nodes.add(undefined, name, links);
    this.objectNodes.set(name, object);
    for (const [layer, list] of changes) this.replace(layer, object, list, options);
    this.changes++;
    return object;
  }

  delete(name: string, options?: ChangeOptions): void {
    const object = this.objectNodes.get(name);
    if (object === undefined) return;
    for (const layer of this.layers.values()) this.replace(layer, object, [], options);
    this.objectNodes.delete(name);
    this.nodes.remove(object);
    this.changes++;
  }

  /** Settles up to `limit` pending values, oldest first. With no limit it may search in bulk. */
  link(limit = Infinity): void {
    const before = this.pending;
    for (const layer of this.neighbourLayers) {
      if (limit === Infinity) layer.settleAll();
      else layer.settleOldest(limit - (before - this.pending));
    }
    this.changes += before - this.pending;
  }

  linkObject(object: Node): void {
    const before = this.pending;
    for (const layer of this.neighbourLayers) layer.settle(layer.slotsOf(object));
    this.changes += before - this.pending;
  }

  /** Settles what is pending first. `objects` must include the owners of all their neighbours. */
  exportLinks(attribute: string, objects: readonly string[]): Links {
    const layer = this.neighbourLayer(attribute);
    this.changes += layer.pending.size;
    layer.settleAll();
    return layer.exportLinks(this.existing(objects));
  }

  /** Adopts links found elsewhere among these objects. The values of any other object are left pending. */
  importLinks(attribute: string, objects: readonly string[], links: Links): void {
    this.neighbourLayer(attribute).importLinks(this.existing(objects), links);
    this.changes++;
  }

  /**
   * Fills an empty graph, several times faster than `set` would. The nodes of `objects` count from 0.
   * The graph takes over the arrays, whose objects it makes if they are new.
   */
  load(objects: readonly string[], { numbered, others }: FirstTokens, layers: readonly Vectors[]): void {
    if (this.size > 0) throw new RangeError('The graph is not empty.');
    const create = (name: string) => {
      const object = this.nodes.name(undefined, name);
      this.objectNodes.set(name, object);
      return object;
    };
    for (const name of objects) create(name);
    const owners = layers.map((layer) =>
      layer.objects.map((name, index) =>
        objects[index] === name ? index : (this.objectNodes.get(name) ?? create(name)),
      ),
    );
    const batch = new LinkBatch();
    const tokenLayers = [...this.layers.values()].filter((layer) => layer instanceof TokenLayer);
    if (numbered) this.tokenLayer(numbered.attribute).loadNumbered(numbered);
    for (let object = 0; others && object < objects.length; object++) {
      const tokens = others(object);
      for (const layer of tokenLayers) if (tokens[layer.name]) layer.load(object, tokens[layer.name]);
    }
    for (const [index, layer] of layers.entries())
      this.neighbourLayer(layer.attribute).load(owners[index], layer, batch);
    this.adjacency.load(this.size, batch);
    this.changes++;
  }

  objectNode(name: string): Node | undefined {
    return this.objectNodes.get(name);
  }

  tokenNode(attribute: string, token: string): Node | undefined {
    return this.tokenLayer(attribute).tokens.get(token);
  }

  /** An object's name or a token's text. */
  label(node: Node): string {
    return this.nodes.labels[node];
  }

  /** Undefined for an object. */
  attributeOf(node: Node): string | undefined {
    return this.nodes.attributes[node];
  }

  tokens(attribute: string): Iterable<Node> {
    return this.tokenLayer(attribute).tokens.values();
  }

  objects(): Iterable<Node> {
    return this.objectNodes.values();
  }

  /** In the order given; a repeated token counts once. */
  valuesOf(object: Node, attribute: string): Node[] {
    return this.layer(attribute).values.read(object);
  }

  /** The same as a view, which is quicker to make, and valid until the graph changes. */
  viewOf(object: Node, attribute: string): Int32Array {
    return this.layer(attribute).values.view(object);
  }

  has(object: Node, attribute: string): boolean {
    return this.layer(attribute).values.length(object) > 0;
  }

  /** The number of objects with at least one value. */
  holders(attribute: string): number {
    return this.layer(attribute).holders;
  }

  /** In no particular order. */
  objectsOf(value: Node): Node[] {
    const objects: Node[] = [];
    this.forEachLink(value, (node) => {
      if (this.attributeOf(node) === undefined) objects.push(node);
    });
    return objects;
  }

  /** The object of a vector or custom value. */
  ownerOf(value: Node): Node {
    const { slots } = this.neighbourLayer(this.attributeOf(value));
    return slots.owners[slots.of(value)];
  }

  /** The number of objects with this token. */
  count(token: Node): number {
    return this.adjacency.tokenCounts[token];
  }

  degree(node: Node): number {
    return this.adjacency.degrees[node];
  }

  forEachLink(node: Node, visit: (target: Node, weight: number) => void): void {
    this.adjacency.forEach(node, visit);
  }

  /** A view, valid until the value is replaced or deleted. */
  vector(value: Node): Float32Array {
    const { domain, slots } = this.neighbourLayer(this.attributeOf(value));
    const vector = domain.get(slots.of(value));
    if (vector instanceof Float32Array) return vector;
    throw new TypeError(`Node ${value} is not a vector.`);
  }

  similarity(a: Node, b: Node): number {
    if (this.attributeOf(a) !== this.attributeOf(b)) throw new TypeError('The values are of two attributes.');
    const layer = this.neighbourLayer(this.attributeOf(a));
    return layer.similarity(layer.domain.get(layer.slots.of(a)), layer.slots.of(b));
  }

  /** By node, each object's highest similarity to a value, or -Infinity. */
  bestMatches(value: Node): Float32Array {
    const layer = this.neighbourLayer(this.attributeOf(value));
    const { owners, end } = layer.slots;
    const query = layer.domain.get(layer.slots.of(value));
    const best = new Float32Array(this.size).fill(-Infinity);
    for (let slot = 0; slot < end; slot++)
      if (owners[slot] !== VACANT)
        best[owners[slot]] = Math.max(best[owners[slot]], layer.similarity(query, slot));
    return best;
  }

  /** Exact. `accept` is asked before a similarity is computed. */
  nearest(attribute: string, query: unknown, count: number, accept?: (owner: Node) => boolean): Nearest {
    return this.neighbourLayer(attribute).nearest(query, count, accept);
  }

  /** A random walk with restart, at a cost in proportion to the part of the graph that it touches. */
  walk(seeds: Seeds, options: WalkOptions = {}): Walk {
    return this.push.solve(walkProblem(this.size, seeds, options));
  }

  /** Walks and degrees within `read` are as if the object lacked an attribute. `read` must not change the graph. */
  without<Result>(object: Node, attribute: string, read: () => Result): Result {
    const layer = this.layer(attribute);
    const restore =
      layer instanceof TokenLayer
        ? this.adjacency.muteTokens(object, layer.links)
        : this.adjacency.mute(object, (target) => this.attributeOf(target) === attribute);
    try {
      return read();
    } finally {
      restore();
    }
  }

  private replace(layer: Layer, object: Node, values: readonly unknown[], options?: ChangeOptions): void {
    if (layer instanceof NeighbourLayer) layer.invalidated.length = 0;
    layer.replace(object, values);
    if (layer instanceof NeighbourLayer && !options?.defer) layer.settle(layer.invalidated);
  }

  private existing(names: readonly string[]): Node[] {
    return names.map((name) => {
      const object = this.objectNodes.get(name);
      if (object === undefined) throw new RangeError(`No object "${name}".`);
      return object;
    });
  }

  private layer(attribute: string): Layer {
    const layer = this.layers.get(attribute);
    if (layer) return layer;
    throw new RangeError(`No attribute "${attribute}".`);
  }

  private tokenLayer(attribute: string): TokenLayer {
    const layer = this.layers.get(attribute);
    if (layer instanceof TokenLayer) return layer;
    throw new RangeError(`No token attribute "${attribute}".`);
  }

  private neighbourLayer(attribute: string | undefined): NeighbourLayer {
    const layer = this.layers.get(attribute);
    if (layer instanceof NeighbourLayer) return layer;
    throw new RangeError(`No vector or custom attribute "${attribute}".`);
  }
}
