/**
 * Runs the decoder on sequences of tokens, and reads no beginning twice. The tokens form a tree, so answers share
 * their prompt, beams share their stems, and a user who deletes a word goes back to a branch that is still there.
 */
import { LRUCache } from 'lru-cache';
import type { ModelRuntime } from '../registry';
import { AttentionWindow, type ReadToken } from './attention-window';
import { CONTEXT_TOKENS, type DecoderShape } from './decoder';

/** A token of the vocabulary, or a name for one of a picture's. */
export type TokenName = number | string;
export type Embedder = (name: TokenName) => Promise<Float32Array>;

interface TreeToken extends ReadToken {
  /** The id of the token before it, and its own name. */
  key: string;
  name: TokenName;
}

/** The tokens of a sequence up to one that is to be read. */
type TokenPath = TreeToken[];

/** With SmolVLM-500M, a token takes 82 kB and a prediction 197 kB. */
const [KEPT_TOKENS, KEPT_PREDICTIONS] = [1536, 64];
/** A run cannot be cancelled, and its memory grows with its tokens. */
const TOKENS_AT_ONCE = 128;
const UNREAD = new Float32Array(0);
const HIDDEN = -1e30;

const lastOf = (path: TokenPath) => path[path.length - 1];

export class PrefixCache {
  readonly #tokens = new LRUCache<string, TreeToken>({ max: KEPT_TOKENS });
  readonly #predictions = new LRUCache<number, Float32Array>({ max: KEPT_PREDICTIONS });
  readonly #window: AttentionWindow;
  #lastId = 0;

  constructor(private readonly shape: DecoderShape) {
    this.#window = new AttentionWindow(shape);
  }

  /** For each sequence, the log probability of every token coming next. One call must end before the next begins. */
  async predict(sequences: TokenName[][], embed: Embedder, runtime: ModelRuntime): Promise<Float32Array[]> {
    const met = new Map<string, TreeToken>();
    const paths = sequences.map((names) => this.#follow(names, met));
    const ends = new Map(paths.map(lastOf).map((end) => [end, this.#predictions.get(end.id)]));
    const isWanted = (token: TreeToken) => ends.has(token) && !ends.get(token);

    const unread = new Map<TreeToken, TokenPath>();
    for (const path of paths) {
      for (const [position, token] of path.entries()) {
        if (!unread.has(token) && (token.state === UNREAD || isWanted(token)))
          unread.set(token, path.slice(0, position + 1));
      }
    }
    for (const run of inRuns(unread.values())) {
      for (const [token, prediction] of await this.#read(run, isWanted, embed, runtime)) {
        ends.set(token, prediction);
        this.#predictions.set(token.id, prediction);
      }
    }
    // A token is of no use without those before it, so they count as used later, and are dropped later.
    for (const token of [...met.values()].reverse()) this.#tokens.set(token.key, token);
    return paths.map((path) => (ends.get(lastOf(path)) as Float32Array).slice());
  }

  #follow(names: TokenName[], met: Map<string, TreeToken>): TokenPath {
    let before = 0;
    return names.map((name) => {
      const key = `${before} ${name}`;
      const token = met.get(key) ?? this.#tokens.get(key) ?? { id: ++this.#lastId, key, name, state: UNREAD };
      met.set(key, token);
      before = token.id;
      return token;
    });
  }

  /** Reads the last token of each path, in one run. Gives the predictions that are wanted. */
  async #read(
    run: TokenPath[],
    isWanted: (token: TreeToken) => boolean,
    embed: Embedder,
    runtime: ModelRuntime,
  ) {
    const { width, vocabulary } = this.shape;
    const fresh = run.map(lastOf);
    const embeddings = new Float32Array(run.length * width);
    for (const [row, { name }] of fresh.entries()) embeddings.set(await embed(name), row * width);

    const earlier = new Set<TreeToken>();
    for (const path of run) for (const token of path) earlier.add(token);
    for (const token of fresh) earlier.delete(token);
    const { length, inputs, slots } = this.#window.hold([...earlier]);
    for (const [row, { id }] of fresh.entries()) slots.set(id, length + row);
    const columns = length + run.length;
    const mask = new Float32Array(run.length * columns).fill(HIDDEN);
    for (const [row, path] of run.entries())
      for (const { id } of path) mask[row * columns + (slots.get(id) as number)] = 0;

    const wanted = [...fresh.keys()].filter((row) => isWanted(fresh[row]));
    const list = (values: number[]) => ({ data: Int32Array.from(values), dims: [values.length] });
    const { predictions, states } = await runtime.run('decoder', {
      ...inputs,
      tokens: { data: embeddings, dims: [run.length, width] },
      positions: list(run.map((path) => path.length - 1)),
      counts: list([length, run.length]),
      mask: { data: mask, dims: [run.length, columns] },
      wanted: list(wanted.length > 0 ? wanted : [0]),
    });
    const rowOf = (values: unknown, size: number, row: number) =>
      (values as Float32Array).slice(row * size, (row + 1) * size);
    for (const [row, token] of fresh.entries()) {
      token.state = rowOf(states.data, states.dims[1], row);
      // What was read is kept even if the call is cancelled before its next run.
      this.#tokens.set(token.key, token);
    }
    return new Map(wanted.map((row, index) => [fresh[row], rowOf(predictions.data, vocabulary, index)]));
  }
}

/** Cuts the paths, in their order, into runs whose tokens fit in the window. */
function* inRuns(paths: Iterable<TokenPath>): Iterable<TokenPath[]> {
  let [run, held] = [[] as TokenPath[], new Set<TreeToken>()];
  for (const path of paths) {
    for (const token of path) held.add(token);
    if (run.length === TOKENS_AT_ONCE || held.size > CONTEXT_TOKENS) {
      yield run;
      [run, held] = [[], new Set(path)];
    }
    run.push(path);
  }
  if (run.length > 0) yield run;
}
