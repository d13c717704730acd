/** What writes from a picture: the built-in writing model, token by token, or the user's caption server. */

/** What the built-in model is asked. Example captions are no help beside the n-grams, and it may copy their lettering. */
export const INSTRUCTIONS = {
  short: 'Write a short caption for this photo.',
  sentence: 'Describe this image in one sentence.',
  long: 'Describe this image in detail.',
};

/** The built-in model, for one item. It caches the picture and every sequence of tokens that it was lately given. */
export interface PictureModel {
  encode(text: string): number[];
  decode(tokens: readonly number[]): string;
  /** The token that ends an answer. */
  readonly endToken: number;
  /** For each answer so far, the log probability of every token coming next. The answers are run as one batch. */
  next(instruction: string, answers: readonly number[][], signal?: AbortSignal): Promise<Float32Array[]>;
}

/** What a caption server is asked, besides the picture. */
export interface ServerRequest {
  instruction: string;
  /** The most tokens to write. */
  limit: number;
  temperature: number;
}

export interface ServerAnswer {
  text: string;
  /** False where the limit ended it. */
  finished: boolean;
}

/** A caption server, for one item. `onText` gets the whole answer so far. */
export type PictureServer = (
  request: ServerRequest,
  options?: { signal?: AbortSignal; onText?(text: string): void },
) => Promise<ServerAnswer>;
