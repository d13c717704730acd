import type { KeywordEdit } from '../../../protocol/editing';
import type { Item, Suggestion } from '../../../protocol/engine';
import type { EditOutcome } from '../../../protocol/page';
import type { PageFolder } from '../../kit/host';
import { inLanguage } from '../../kit/languages';

/** One for each digit key. */
const suggestionCount = 9;
const keptCount = 24;

export interface CaptionState {
  item: Item;
  suggestions: Suggestion[];
  /** Of CLIP's. */
  tokens: number;
}

/**
 * The captions around the current picture. A change shows at once and is written in its turn, and no answer
 * of the engine is shown that was asked for before a change to that picture had been written.
 */
export class Captions {
  readonly errors = new Map<string, string>();
  onChange = () => {};

  private readonly known = new Map<string, CaptionState>();
  private readonly unwritten = new Map<string, number>();
  /** The latest question about each picture. A change makes it void. */
  private readonly asking = new Map<string, symbol>();
  private turn: Promise<unknown> = Promise.resolve();

  /** Without a `language`, each item is captioned in its first. */
  constructor(
    private readonly folder: PageFolder,
    private readonly language?: string,
  ) {}

  languageOf(file: string): string | undefined {
    return this.language ?? this.known.get(file)?.item.language;
  }

  async saved(file: string, language = this.language): Promise<Item> {
    const [item] = await this.folder.items([file]);
    return inLanguage(item, language ?? Object.keys(item.languages ?? {}).at(0));
  }

  of(file: string): CaptionState | undefined {
    return this.known.get(file);
  }

  async read(file: string): Promise<void> {
    if (this.unwritten.has(file)) return;
    const question = Symbol();
    this.asking.set(file, question);
    const answer = await this.ask(file).catch((error: Error) => error);
    if (this.asking.get(file) !== question) return;
    this.asking.delete(file);
    this.known.delete(file);
    this.errors.delete(file);
    if (answer instanceof Error) this.errors.set(file, answer.message);
    else this.known.set(file, answer);
    for (const old of [...this.known.keys()].slice(0, -keptCount)) this.known.delete(old);
    this.onChange();
  }

  /** Runs `write` after all earlier changes. Meanwhile the item shows with what `expected` gives. */
  change<T>(file: string, expected: (item: Item) => Partial<Item>, write: () => Promise<T>): Promise<T> {
    const caption = this.known.get(file);
    if (caption) this.known.set(file, { ...caption, item: { ...caption.item, ...expected(caption.item) } });
    this.asking.delete(file);
    this.unwritten.set(file, (this.unwritten.get(file) ?? 0) + 1);
    this.onChange();

    const written = this.turn.then(write).finally(() => {
      const left = (this.unwritten.get(file) ?? 1) - 1;
      if (left > 0) this.unwritten.set(file, left);
      else this.unwritten.delete(file);
      void this.read(file);
    });
    this.turn = written.catch(() => {});
    return written;
  }

  edit(file: string, edit: KeywordEdit, expected: (item: Item) => Partial<Item>): Promise<EditOutcome> {
    const language = this.languageOf(file);
    return this.change(file, expected, () => this.folder.write([{ files: [file], language, ...edit }]));
  }

  private async ask(file: string): Promise<CaptionState> {
    const item = await this.saved(file);
    const suggestions = await this.folder.suggest(file, { top: suggestionCount, language: item.language });
    const tokens = await this.folder.countTokens(item.text);
    return { item, suggestions, tokens };
  }
}
