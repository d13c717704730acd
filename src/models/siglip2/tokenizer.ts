/**
 * Loading the publisher's tokenizer, with its 256,000 tokens and 580,000 merges, takes seconds. But only tokens that
 * occur in a text can take part in encoding it. So each text gets a small tokenizer with just those tokens and the
 * merges that make them, which gives the same ids.
 */
import { Tokenizer } from '@huggingface/tokenizers';

type Merge = [left: string, right: string];

/** The parts of a `tokenizer.json` that are taken apart here. */
interface TokenizerFile {
  added_tokens: { content: string }[];
  model: { vocab: Record<string, number>; merges: Merge[] };
}

interface TokenIndex {
  /** The file, with only the tokens that stand for bytes and no merges. */
  base: TokenizerFile;
  /** By id. */
  tokens: string[];
  /** For each token, where its merges start in `ranks` and `cuts`. */
  starts: number[];
  ranks: number[];
  /** The length of a merge's left part. */
  cuts: number[];
}

/** What the tokenizer puts in place of a space. */
const SPACE = '▁';

export function buildTokenIndex(tokenizerJson: Uint8Array): Uint8Array {
  const file: TokenizerFile = JSON.parse(new TextDecoder().decode(tokenizerJson));
  const { vocab, merges } = file.model;
  const tokens: string[] = [];
  for (const token in vocab) tokens[vocab[token]] = token;
  const ranksByToken = tokens.map((): number[] => []);
  for (const [rank, [left, right]] of merges.entries()) ranksByToken[vocab[left + right]].push(rank);
  const starts = [0];
  for (const [id, { length }] of ranksByToken.entries()) starts.push(starts[id] + length);
  const ranks = ranksByToken.flat();
  const bytes = tokens.filter((token) => /^<0x..>$/.test(token)).map((token) => [token, vocab[token]]);
  const base = { ...file, model: { ...file.model, vocab: Object.fromEntries(bytes), merges: [] } };
  const index: TokenIndex = {
    base,
    tokens,
    starts,
    ranks,
    cuts: ranks.map((rank) => merges[rank][0].length),
  };
  return Buffer.from(JSON.stringify(index));
}

export class IndexedTokenizer {
  readonly #index: TokenIndex;
  readonly #ids = new Map<string, number>();
  readonly #longest: number = 0;

  constructor(index: Uint8Array) {
    this.#index = JSON.parse(new TextDecoder().decode(index));
    for (const [id, token] of this.#index.tokens.entries()) {
      this.#ids.set(token, id);
      this.#longest = Math.max(this.#longest, token.length);
    }
  }

  /** The text's ids, and then the id that ends a text. */
  encode(text: string): number[] {
    const { base, starts, ranks, cuts } = this.#index;
    const spaced = text.replaceAll(' ', SPACE);
    const found = new Map<string, number>();
    for (let start = 0; start < spaced.length; start++) {
      for (let end = Math.min(start + this.#longest, spaced.length); end > start; end--) {
        const token = spaced.slice(start, end);
        const id = this.#ids.get(token);
        if (id !== undefined) found.set(token, id);
      }
    }
    const ranked: [number, Merge][] = [];
    for (const [token, id] of found) {
      for (let at = starts[id]; at < starts[id + 1]; at++)
        ranked.push([ranks[at], [token.slice(0, cuts[at]), token.slice(cuts[at])]]);
    }
    const model = {
      ...base.model,
      vocab: { ...base.model.vocab, ...Object.fromEntries(found) },
      merges: ranked.sort(([first], [second]) => first - second).map(([, merge]) => merge),
    };
    return new Tokenizer({ ...base, model }, {}).encode(text).ids;
  }

  /** The longest token at each place, as if the word followed a space: far quicker, and mostly the same tokens. */
  encodeGreedily(word: string): number[] {
    const spaced = SPACE + word.replaceAll(' ', SPACE);
    const ids: number[] = [];
    for (let start = 0, end = 0; start < spaced.length; start = Math.max(end, start + 1)) {
      const space = spaced.indexOf(SPACE, start + 1);
      for (end = Math.min(start + this.#longest, space < 0 ? spaced.length : space); end > start; end--) {
        const id = this.#ids.get(spaced.slice(start, end));
        if (id === undefined) continue;
        ids.push(id);
        break;
      }
    }
    return ids;
  }
}
