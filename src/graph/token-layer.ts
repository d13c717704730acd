import type { Node, NumberedTokens } from './attributes';
import { Layer, type Nodes } from './layer';
import { TokenLinks } from './token-links';

export class TokenLayer extends Layer {
  readonly tokens = new Map<string, Node>();
  readonly links: TokenLinks;

  constructor(name: string, nodes: Nodes, weight?: number) {
    super(name, nodes, weight);
    this.links = new TokenLinks(this.values, Math.fround(this.weight));
    nodes.adjacency.tokenLinks.push(this.links);
  }

  check(value: unknown): void {
    if (typeof value !== 'string') throw new TypeError(`A value of "${this.name}" must be a string.`);
  }

  /** Gives an object its first values, and no links yet. */
  load(object: Node, texts: readonly string[]): void {
    if (texts.length === 0) return;
    this.holders++;
    this.values.reserve(object, texts.length);
    for (const text of texts) this.values.append(object, this.unlinked(text));
  }

  /** The same for all objects. */
  loadNumbered({ texts, lists }: NumberedTokens): void {
    this.values.layOut(new Int32Array(lists.map(({ length }) => length)));
    const { cells, starts, lengths } = this.values;
    const tokens = new Int32Array(texts.length).fill(-1);
    for (let object = 0; object < lists.length; object++) {
      const list = lists[object];
      const start = starts[object];
      for (let at = 0; at < list.length; at++) {
        const place = list[at];
        if (tokens[place] < 0) tokens[place] = this.unlinked(texts[place]);
        cells[start + at] = tokens[place];
      }
      lengths[object] = list.length;
      if (list.length > 0) this.holders++;
    }
  }

  protected exchange(object: Node, former: Node[], values: readonly string[]): Node[] {
    const { adjacency, labels } = this.nodes;
    const current = [...new Set(values.map((text) => this.tokens.get(text) ?? this.add(text)))];
    this.links.replace(object, current);
    for (const token of current) adjacency.recount(token);
    for (const token of former) {
      adjacency.recount(token);
      if (this.links.count(token) > 0) continue;
      this.tokens.delete(labels[token]);
      this.nodes.remove(token);
    }
    return current;
  }

  private unlinked(text: string): Node {
    let token = this.tokens.get(text);
    if (token === undefined) {
      token = this.nodes.name(this.name, text);
      this.tokens.set(text, token);
    }
    return token;
  }

  private add(text: string): Node {
    const token = this.nodes.add(this.name, text, 0);
    this.tokens.set(text, token);
    return token;
  }
}
