import type { ModelTensor } from '../registry';
import { CONTEXT_TOKENS, type DecoderShape, HEAD_WIDTH } from './decoder';

/** A token that the decoder has read, with the keys and values of all its layers. */
export interface ReadToken {
  id: number;
  state: Float32Array;
}

/**
 * The keys and values that a run attends to, laid out as the decoder reads them. Their order is of no account, so a
 * token stays in its slot from run to run, and a step copies only the tokens that are new to the window.
 */
export class AttentionWindow {
  readonly #parts: Float32Array[];
  /** By slot. */
  readonly #ids: number[] = [];

  constructor(private readonly shape: DecoderShape) {
    const length = CONTEXT_TOKENS * shape.sharedWidth;
    this.#parts = Array.from({ length: 2 * shape.depth }, () => new Float32Array(length));
  }

  /** Puts these tokens in the first slots. Gives each one's slot by its id, and the decoder's inputs. */
  hold(tokens: ReadToken[]) {
    const { sharedWidth } = this.shape;
    const missing = new Map(tokens.map((token) => [token.id, token]));
    const free = [...tokens.keys()].filter((slot) => !missing.delete(this.#ids[slot]));
    for (const [index, { id, state }] of [...missing.values()].entries()) {
      this.#ids[free[index]] = id;
      for (const [part, rows] of this.#parts.entries())
        rows.set(state.subarray(part * sharedWidth, (part + 1) * sharedWidth), free[index] * sharedWidth);
    }
    // A tensor may not be empty, so the first run gets one slot, which the mask hides.
    const length = Math.max(tokens.length, 1);
    const dims = [length, sharedWidth / HEAD_WIDTH, HEAD_WIDTH];
    const inputs: Record<string, ModelTensor> = {};
    for (const [part, rows] of this.#parts.entries())
      inputs[`past${part}`] = { data: rows.subarray(0, length * sharedWidth), dims };
    return { length, inputs, slots: new Map(tokens.map((_, slot) => [this.#ids[slot], slot])) };
  }
}
