import type { Node } from './attributes';
import { Lists } from './lists';

/**
 * The links between objects and the tokens of one attribute. They are most of a graph and all weigh the same, so
 * each takes three cells, where a weighted link takes six.
 */
export class TokenLinks {
  /** By token. An object whose link is muted stands as `~object`. */
  readonly objects = new Lists(1);
  /** The objects whose links are muted. */
  readonly muted = new Set<Node>();
  /** Beside each of an object's tokens, its place among that token's objects. So a hub loses a link as quickly as any. */
  private readonly places = new Lists(1);

  constructor(
    /** By object. Its owner writes it, after `replace` and before `load`. */
    readonly tokens: Lists,
    readonly weight: number,
  ) {}

  count(node: Node): number {
    return this.tokens.length(node) + this.objects.length(node);
  }

  forEach(node: Node, visit: (target: Node, weight: number) => void): void {
    const { tokens, objects, weight } = this;
    for (let at = 0, length = tokens.length(node); at < length; at++)
      visit(tokens.cells[tokens.starts[node] + at], this.muted.has(node) ? 0 : weight);
    if (objects.length(node) === 0) return;
    const { cells, starts, lengths } = objects;
    for (let at = starts[node], end = at + lengths[node]; at < end; at++) {
      if (cells[at] >= 0) visit(cells[at], weight);
      else visit(~cells[at], 0);
    }
  }

  /** Links all objects to their first tokens, among `size` nodes. */
  load(size: number): void {
    const { cells, starts, lengths } = this.tokens;
    if (lengths.length === 0) return;
    const capacities = new Int32Array(size);
    for (let object = 0; object < lengths.length; object++)
      for (let at = starts[object], end = at + lengths[object]; at < end; at++) capacities[cells[at]]++;
    this.objects.layOut(capacities);
    this.places.layOut(lengths.slice());
    this.places.lengths.set(lengths);
    const { cells: holders, starts: firsts, lengths: counts } = this.objects;
    const places = this.places.cells;
    for (let object = 0, place = 0; object < lengths.length; object++) {
      for (let at = starts[object], end = at + lengths[object]; at < end; at++) {
        const token = cells[at];
        const count = counts[token]++;
        holders[firsts[token] + count] = object;
        places[place++] = count;
      }
    }
  }

  /** Links an object to these distinct tokens in place of those that it has. The links that stay cost nothing. */
  replace(object: Node, current: Node[]): void {
    const { objects, places } = this;
    const before = places.read(object);
    const former = new Map(this.tokens.read(object).map((token, at) => [token, before[at]]));
    places.clear(object);
    places.reserve(object, current.length);
    for (const token of current) {
      places.append(object, former.get(token) ?? objects.length(token));
      if (!former.delete(token)) objects.append(token, object);
    }
    for (const [token, place] of former) this.remove(token, place);
  }

  /** Mutes an object's links, or restores them. No list is reordered. */
  toggle(object: Node): void {
    if (!this.muted.delete(object)) this.muted.add(object);
    const { cells, starts } = this.objects;
    const places = this.places.read(object);
    this.tokens.read(object).forEach((token, at) => {
      cells[starts[token] + places[at]] ^= -1;
    });
  }

  private remove(token: Node, place: number): void {
    const { cells, starts, lengths } = this.objects;
    const last = --lengths[token];
    if (place === last) return;
    const moved = cells[starts[token] + last];
    cells[starts[token] + place] = moved;
    this.places.view(moved)[this.tokens.view(moved).indexOf(token)] = place;
  }
}
