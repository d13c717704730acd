/** SmolVLM's tokens and chat template. It loads no native code, so any thread may use it. */
import { readFileSync } from 'node:fs';
import { Tokenizer } from '@huggingface/tokenizers';

export class ChatTokenizer {
  readonly endToken: number;
  readonly #plain: Tokenizer;
  readonly #special: Map<string, number>;
  readonly #specialIds: Set<number>;

  /** From the path of the publisher's `tokenizer.json`. */
  constructor(path: string) {
    const file = JSON.parse(readFileSync(path, 'utf8'));
    const added: { content: string; id: number }[] = file.added_tokens;
    this.#special = new Map(added.map(({ content, id }) => [content, id]));
    this.#specialIds = new Set(this.#special.values());
    // This tokenizer knows no special token, so no text can end a turn or stand for a picture.
    this.#plain = new Tokenizer({ ...file, added_tokens: [] }, { clean_up_tokenization_spaces: false });
    this.endToken = this.#id('<end_of_utterance>');
  }

  encode(text: string): number[] {
    return this.#plain.encode(text).ids;
  }

  /** Special tokens are left out. */
  decode(tokens: readonly number[]): string {
    const plain = tokens.filter((token) => !this.#specialIds.has(token));
    return plain.length > 0 ? this.#plain.decode(plain) : '';
  }

  /** The tokens before and after the picture's own, up to where the answer begins, with a space. */
  prompt(instruction: string): { before: number[]; after: number[] } {
    const edge = this.#id('<fake_token_around_image>');
    return {
      before: [this.#id('<|im_start|>'), ...this.encode('User:'), edge, this.#id('<global-img>')],
      after: [edge, ...this.encode(instruction), this.endToken, ...this.encode('\nAssistant:')],
    };
  }

  #id(name: string): number {
    const id = this.#special.get(name);
    if (id === undefined) throw new Error(`The tokenizer has no ${name}`);
    return id;
  }
}
