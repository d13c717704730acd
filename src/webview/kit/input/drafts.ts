import { useLayoutEffect } from 'preact/hooks';
import type { Draft, DraftHost, DraftPlace } from '../../../protocol/drafts';
import type { EditOutcome } from '../../../protocol/page';
import { useRedraw } from '../hooks';
import type { PageFolder } from '../host';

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
    const draft = {
      field,
      files,
      language,
      keyword,
      text: typed.text,
      base: typed.base,
      id: crypto.randomUUID(),
    };
    this.saving.add(draft.id);
    this.put(draft);
    const { taken, reason } = await save().catch((error: Error) => ({ taken: false, reason: error.message }));
    if (!taken) {
      const later = this.at(place)?.text;
      // Keywords that were typed meanwhile are further ones, but later sentences include the earlier.
      const text = later && field === 'keywords' ? `${typed.text}, ${later}` : (later ?? typed.text);
      this.write(place, { text, base: typed.base, refusal: reason });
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
