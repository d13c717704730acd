/** From a picture, an instruction and the answers so far to the tokens that may come next. */
import { readFileSync } from 'node:fs';
import { LRUCache } from 'lru-cache';
import type { DecodablePicture } from '../../features/kinds';
import { fileBytes } from '../file-bytes';
import { patchTensor } from '../network/patches';
import { TokenTable } from '../network/token-table';
import type { ModelRuntime } from '../registry';
import { PATCH } from '../siglip2/towers';
import { CONTEXT_TOKENS, type DecoderShape } from './decoder';
import { PICTURE_TOKENS, TILE_SIDE } from './picture';
import { PrefixCache, type TokenName } from './prefix-cache';
import { readTile } from './tile';
import { ChatTokenizer } from './tokenizer';

export interface KeyedPicture {
  /** The same for the same pixels, and for no others. */
  key: string;
  /** Called only if the picture is not in the cache. */
  open(): Promise<DecodablePicture>;
}

export interface NextTokenQuery {
  picture: KeyedPicture;
  instruction: string;
  answers: readonly (readonly number[])[];
}

/** With SmolVLM-500M, a picture's embedding takes 246 kB. */
const KEPT_PICTURES = 32;
/** More than ever fit in the context, so a huge instruction is refused without being tokenised. */
const MOST_CHARACTERS = 16 * CONTEXT_TOKENS;

export class NextTokenPredictor {
  readonly #pictures = new LRUCache<string, Float32Array>({ max: KEPT_PICTURES });
  readonly #prompts = new LRUCache<string, ReturnType<ChatTokenizer['prompt']>>({
    max: 8,
    memoMethod: (instruction) => this.#tokenizer.prompt(instruction),
  });
  readonly #shape: DecoderShape;
  readonly #tokenizer: ChatTokenizer;
  readonly #table: TokenTable;
  readonly #prefixes: PrefixCache;

  constructor({ pathOf }: ModelRuntime) {
    this.#shape = JSON.parse(readFileSync(pathOf('shape'), 'utf8'));
    this.#tokenizer = new ChatTokenizer(pathOf('vocabulary'));
    this.#table = new TokenTable(fileBytes(pathOf('tokens')));
    this.#prefixes = new PrefixCache(this.#shape);
  }

  async next(
    { picture, instruction, answers }: NextTokenQuery,
    runtime: ModelRuntime,
  ): Promise<Float32Array[]> {
    const { width, vocabulary } = this.#shape;
    if (instruction.length > MOST_CHARACTERS) throw tooLong();
    const { before, after } = this.#prompts.memo(instruction);
    const parts = Array.from({ length: PICTURE_TOKENS }, (_, part) => `${part} of ${picture.key}`);
    const prompt = [...before, ...parts, ...after];
    if (answers.some(({ length }) => prompt.length + length > CONTEXT_TOKENS)) throw tooLong();
    if (!answers.flat().every((token) => Number.isInteger(token) && token >= 0 && token < vocabulary))
      throw new RangeError('An answer has a token that the writing model does not know.');

    const embed = async (name: TokenName) => {
      if (typeof name === 'number') return this.#table.embed([name]);
      const start = parts.indexOf(name) * width;
      return (await this.#embedPicture(picture, runtime)).subarray(start, start + width);
    };
    const sequences = answers.map((answer) => [...prompt, ...answer]);
    return this.#prefixes.predict(sequences, embed, runtime);
  }

  async #embedPicture({ key, open }: KeyedPicture, runtime: ModelRuntime): Promise<Float32Array> {
    const kept = this.#pictures.get(key);
    if (kept) return kept;
    const tokens = await pictureTokens(await open(), runtime);
    this.#pictures.set(key, tokens);
    return tokens;
  }
}

export async function pictureTokens(picture: DecodablePicture, runtime: ModelRuntime): Promise<Float32Array> {
  const pixels = patchTensor(await readTile(picture, TILE_SIDE * PATCH), TILE_SIDE, TILE_SIDE, PATCH);
  return (await runtime.run('picture', { pixels })).tokens.data as Float32Array;
}

const tooLong = () =>
  new RangeError(
    `The instruction and the caption are too long: the writing model reads ${CONTEXT_TOKENS.toLocaleString('en')} tokens, or about 700 words.`,
  );
