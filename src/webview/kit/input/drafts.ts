/** What the user has typed and not yet saved: a page's drafts, and a keyword box's text among them. */

import { useLayoutEffect } from 'preact/hooks';
import type { Draft, DraftHost, DraftPlace } from '../../../protocol/drafts';
import type { EditOutcome } from '../../../protocol/page';
import { COMMA, splitKeywords } from '../../../protocol/wording';
import { useRedraw } from '../hooks';
import type { PageFolder } from '../host';

/** The edit that typing over a keyword stands for. A photo's keyword may hold a comma, as in "Smith, Jo". */
export function typedOver(from: string, text: string) {
  const [to = from, ...add] = splitKeywords(from).length > 1 ? [text.trim()] : splitKeywords(text);
  return { rename: [{ from, to }], add };
}

/** A box that changes no caption has no outcome to give. */
// biome-ignore lint/suspicious/noConfusingVoidType: with `undefined`, a plain handler would not fit.
export type Submit = (keywords: string[]) => Promise<EditOutcome | undefined> | void;

interface KeywordBox {
  place: DraftPlace;
  initial?: string;
  gathers?: boolean;
  onSubmit?: Submit;
}

/** A keyword that still waits for its completion holds back those typed after it. */
let waiting: Promise<unknown> | undefined;

function inOrder<T>(
  keywords: string[] | Promise<string[]>,
  hand: (list: string[]) => Promise<T>,
): Promise<T> {
  if (!waiting && Array.isArray(keywords)) return hand(keywords);
  const ready = Promise.all([keywords, waiting]);
  waiting = ready;
  return ready.then(([list]) => {
    if (waiting === ready) waiting = undefined;
    return hand(list);
  });
}

/**
 * The text of a keyword box, which lives in the draft store and so stays with its place. Where keywords
 * gather, they are the draft up to its last comma, and the box shows the rest.
 */
export function useKeywordDraft(folder: PageFolder, { place, initial, gathers, onSubmit }: KeywordBox) {
  const drafts = useDrafts(folder, place.files[0]);

  function read() {
    const draft = drafts.at(place);
    const whole = draft?.text ?? initial ?? '';
    if (!gathers) return { draft, gathered: [], text: whole };
    const parts = whole.split(COMMA);
    const text = parts.pop()?.trimStart() ?? '';
    return { draft, gathered: [...new Set(parts.flatMap(splitKeywords))], text };
  }

  const write = (gathered: string[], text: string) =>
    drafts.write(place, { text: [...gathered, text].join(', '), base: initial });

  const submit = async (keywords: string[]) =>
    (keywords.length > 0 && (await onSubmit?.(keywords))) || { taken: true };

  async function gather(keywords: string[]) {
    const { gathered, text } = read();
    write([...gathered, ...keywords], text);
    return { taken: true };
  }

  return {
    ...read(),
    type: (text: string) => write(read().gathered, text),
    remove(keyword: string) {
      const { gathered, text } = read();
      write(
        gathered.filter((other) => other !== keyword),
        text,
      );
    },
    /** Takes the keywords that `typed` stands for out of the box, which is left with `rest`. */
    keep(keywords: string[] | Promise<string[]>, typed: string, rest: string) {
      write(read().gathered, rest || (initial ?? ''));
      if (Array.isArray(keywords) && keywords.length === 0) return;
      void drafts.save(place, { text: typed, base: initial }, () =>
        inOrder(keywords, gathers ? gather : submit),
      );
    },
    /** Makes a change of keywords that were not typed. It waits for those that were. */
    submit: (keywords: string[]) => inOrder(keywords, submit),
    /** Makes one change of all that has gathered, and of what is still in the box. */
    submitGathered() {
      if (!gathers || !onSubmit) return;
      void inOrder([], async () => {
        const { draft } = read();
        if (draft) await drafts.commit(draft, () => submit(splitKeywords(draft.text)));
      });
    },
  };
}

/** The folder's drafts, which redraw the component. They are read again when `version` changes. */
export function useDrafts({ drafts }: PageFolder, version?: unknown): PageDrafts {
  const redraw = useRedraw();
  useLayoutEffect(() => drafts.subscribe(redraw), [drafts]);
  useLayoutEffect(() => {
    // Another page can have typed only while this one did not have the keyboard.
    const read = () => void drafts.read();
    read();
    window.addEventListener('focus', read);
    return () => window.removeEventListener('focus', read);
  }, [drafts, version]);
  return drafts;
}

const sameFiles = (a: string[], b: string[]) =>
  a === b || (a.length === b.length && a.every((file, index) => file === b[index]));

/** Text that was typed before an item's languages had been read is for the language that then shows. */
const isFor = (draft: Draft, { field, keyword, language, files }: DraftPlace) =>
  draft.field === field &&
  draft.keyword === keyword &&
  (draft.language === undefined || draft.language === language) &&
  sameFiles(draft.files, files);

type DraftChange = Pick<Draft, 'text' | 'base' | 'refusal'>;

/** A page's copy of a collection's drafts. Every change goes to the extension host at once. */
export class PageDrafts {
  /** Why the host cannot keep drafts, if it cannot. They then last only as long as the page. */
  failure?: string;

  private known = new Map<string, Draft>();
  /** Drafts that are being saved. They are kept until that is confirmed, but are not on show. */
  private readonly saving = new Set<string>();
  /** For each reading under way, the drafts that have changed here since it was asked for. */
  private readonly readings = new Set<Set<string>>();
  private readonly listeners = new Set<() => void>();

  constructor(
    private readonly host: DraftHost,
    private readonly folder: string,
  ) {}

  all(): Draft[] {
    return [...this.known.values()].filter(({ id }) => !this.saving.has(id));
  }

  at(place: DraftPlace): Draft | undefined {
    return this.all().find((draft) => isFor(draft, place));
  }

  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Takes in what other pages have typed, and the new names of items. */
  async read(): Promise<void> {
    const changed = new Set<string>();
    this.readings.add(changed);
    const stored = await this.host.drafts(this.folder).catch(this.fail);
    this.readings.delete(changed);
    if (!stored || this.failure) return;
    const latest = new Map(stored.map((draft) => [draft.id, draft]));
    const ids = new Set([...this.known.keys(), ...latest.keys()]);
    const drafts = [...ids].flatMap((id) => (changed.has(id) ? this.known : latest).get(id) ?? []);
    this.known = new Map(drafts.map((draft) => [draft.id, draft]));
    this.tell();
  }

  /** Keeps the text as a draft, or drops the draft if the text is back to what it started as. */
  write(place: DraftPlace, change: DraftChange): void {
    const old = this.at(place);
    if (change.text !== (change.base ?? ''))
      this.put({ ...place, refusal: undefined, ...change, id: old?.id ?? crypto.randomUUID() }, old);
    else if (old) this.drop(old);
  }

  drop({ id }: Draft): void {
    this.known.delete(id);
    this.changed(id, this.host.dropDraft(this.folder, id));
  }

  /** Moves a draft to other items, as when some of a group are unticked. */
  assign(draft: Draft, files: string[]): void {
    this.put({ ...draft, files });
  }

  /** Keeps text until `save` has put it in a caption. If that fails, the text comes back to its box. */
  async save(place: DraftPlace, typed: DraftChange, save: () => Promise<EditOutcome>): Promise<void> {
    const { field, files, language, keyword } = place;
    const { text, base } = typed;
    const draft = { field, files, language, keyword, text, base, id: crypto.randomUUID() };
    this.saving.add(draft.id);
    this.put(draft);
    const { taken, reason } = await save().catch((error: Error) => ({ taken: false, reason: error.message }));
    if (!taken) {
      const later = this.at(place)?.text;
      // Keywords that were typed meanwhile are further ones, but later sentences include the earlier.
      const whole = later && field === 'keywords' ? `${text}, ${later}` : (later ?? text);
      this.write(place, { text: whole, base, refusal: reason });
    }
    this.drop(draft);
    this.saving.delete(draft.id);
  }

  /** Saves a draft that is on show. */
  commit(draft: Draft, save: () => Promise<EditOutcome>): Promise<void> {
    const saved = this.save(draft, draft, save);
    this.drop(draft);
    return saved;
  }

  private put(draft: Draft, old?: Draft): void {
    this.known.set(draft.id, draft);
    const update = old && draft.files.length > 1 ? { ...draft, files: undefined } : draft;
    this.changed(draft.id, this.host.keepDraft(this.folder, update));
  }

  private changed(id: string, sent: Promise<void>): void {
    sent.catch(this.fail);
    for (const changed of this.readings) changed.add(id);
    this.tell();
  }

  private readonly fail = ({ message }: Error): undefined => {
    this.failure = message;
    this.tell();
  };

  private tell(): void {
    for (const listener of this.listeners) listener();
  }
}
