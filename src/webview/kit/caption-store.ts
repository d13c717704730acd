/** The captions that a page shows and changes. The panel and the workbench's Caption view both use it. */
import pLimit from 'p-limit';
import type { KeywordEdit } from '../../protocol/editing';
import type { Item, Suggestion } from '../../protocol/engine';
import type { EditOutcome } from '../../protocol/page';
import { announce } from './announcer';
import type { PageFolder } from './host';

const keptCount = 24;

/** A page writes its changes in the order in which they were made. Undo waits behind them too. */
export const queueChange = pLimit(1);

export interface ShownCaption {
  item: Item;
  suggestions: Suggestion[];
}

/** What an item will look like once a change is written. */
type Prediction = (item: Item) => Partial<Item>;

export const categoryIn = (item: Item | undefined, keyword: string) =>
  item?.categories?.[item.keywords.indexOf(keyword)];

/** An item as a change will leave it. Its categories follow their keywords. */
function predicted(item: Item, predict: Prediction): Item {
  const next = { ...item, ...predict(item) };
  return {
    ...next,
    categories: item.categories && next.keywords.map((keyword) => categoryIn(item, keyword) ?? ''),
  };
}

export const withKeywords = (present: string[], add: string[]) => ({
  keywords: [...new Set([...present, ...add])],
});

/**
 * A change shows at once, and the item is read again when the change has been written. A reading that was asked
 * for before then is dropped, since it would put the old caption back for a moment.
 */
export class CaptionStore<Shown extends ShownCaption> {
  readonly errors = new Map<string, string>();
  onChange = () => {};

  private readonly known = new Map<string, Shown>();
  /** How many changes to each item wait to be written. */
  private readonly unwritten = new Map<string, number>();
  private readings = 0;
  /** For each item, the number of the last reading that is out of date or already on show. */
  private readonly outdated = new Map<string, number>();

  /** Without a `language`, an edit goes to the language that its item was read in. */
  constructor(
    private readonly folder: PageFolder,
    private readonly language: string | undefined,
    private readonly fetch: (file: string) => Promise<Shown>,
  ) {}

  of(file: string): Shown | undefined {
    return this.known.get(file);
  }

  languageOf(file: string): string | undefined {
    return this.language ?? this.known.get(file)?.item.language;
  }

  async read(file: string): Promise<void> {
    if (this.unwritten.has(file)) return;
    const reading = ++this.readings;
    const answer = await this.fetch(file).catch((error: Error) => error);
    if (reading <= (this.outdated.get(file) ?? 0)) return;
    this.outdated.set(file, reading);
    this.known.delete(file);
    this.errors.delete(file);
    if (answer instanceof Error) this.errors.set(file, answer.message);
    else this.known.set(file, answer);
    for (const old of [...this.known.keys()].slice(0, -keptCount)) this.known.delete(old);
    this.onChange();
  }

  /** Runs `write` after all earlier changes. Meanwhile the item shows as `predict` says. */
  change<T>(file: string, predict: Prediction, write: () => Promise<T>): Promise<T> {
    const shown = this.known.get(file);
    if (shown) this.known.set(file, { ...shown, item: predicted(shown.item, predict) });
    this.outdated.set(file, this.readings);
    this.unwritten.set(file, (this.unwritten.get(file) ?? 0) + 1);
    this.onChange();

    return queueChange(write).finally(() => {
      const left = (this.unwritten.get(file) ?? 1) - 1;
      if (left > 0) this.unwritten.set(file, left);
      else this.unwritten.delete(file);
      void this.read(file);
    });
  }

  /** What can be done to one item. Edits name only what they change, so none drops a keyword that is not on show. */
  actionsFor(file: string) {
    const { folder } = this;

    /** A screen reader hears `done` once the edit has been taken. */
    const edit = async (steps: KeywordEdit, predict: Prediction, done?: string): Promise<EditOutcome> => {
      const edits = [{ files: [file], language: this.languageOf(file), ...steps }];
      const outcome = await this.change(file, predict, () => folder.write(edits));
      if (done && outcome.taken) announce(done);
      return outcome;
    };

    return {
      edit,
      add: (add: string[]) =>
        edit({ add }, ({ keywords }) => withKeywords(keywords, add), `Added ${add.join(', ')}`),
      remove: (keyword: string) =>
        edit(
          { remove: [keyword] },
          ({ keywords }) => ({ keywords: keywords.filter((other) => other !== keyword) }),
          `Removed ${keyword}`,
        ),
      dismiss: (term: string, dismissed: boolean) => {
        announce(`${dismissed ? 'Dismissed' : 'Restored'} ${term}`);
        const predict = (item: Item) => ({
          dismissed: dismissed ? [...item.dismissed, term] : item.dismissed.filter((other) => other !== term),
        });
        return this.change(file, predict, () => folder.dismiss(file, term, dismissed));
      },
      neverSuggest: (term: string) => folder.neverSuggest(file, term).then(() => this.read(file)),
      markReviewed: () => {
        announce('Marked as reviewed');
        return this.change(
          file,
          () => ({ unreviewed: false }),
          () => folder.markReviewed(file),
        );
      },
    };
  }
}

export type ItemActions = ReturnType<CaptionStore<ShownCaption>['actionsFor']>;

/** The suggestions that a change has not just taken or dismissed. */
export const openSuggestions = ({ item, suggestions }: ShownCaption) =>
  suggestions.filter(({ term }) => !item.keywords.includes(term) && !item.dismissed.includes(term));
