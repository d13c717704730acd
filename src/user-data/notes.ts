/** Notes on files and directories in the user's data, and the recording of their changes for undo. */

import { hash, randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../captions/grouping';
import type { StoreTable, UserData } from '../store/index';

/** Something that the user decided, or that we must remember, about a file or directory with this real path. */
export interface Note {
  path: string;
}

/** One kind of note in the user's data. It is read whole, but only when some process has changed it. */
export class Notes<Value extends Note> {
  private readonly table: StoreTable<Value>;
  private readonly revisions: StoreTable<string>;
  private known?: { revision: string | undefined; notes: Map<string, Value> };

  constructor(
    private readonly userData: UserData,
    private readonly name: string,
    private readonly onChange?: (path: string, before?: Value, after?: Value) => void,
  ) {
    this.table = userData.table(name);
    this.revisions = userData.table('note revisions');
  }

  /** Differs after any change, by any process. */
  get revision(): string | undefined {
    return this.revisions.get(this.name);
  }

  /** The revision of what `all` last gave, which takes no reading. */
  get knownRevision(): string | undefined {
    return this.known?.revision;
  }

  /** By path. It is the same object for as long as no other process changes a note. */
  all(): Map<string, Value> {
    const { revision } = this;
    if (!this.known || this.known.revision !== revision) {
      this.known = { revision, notes: new Map(this.table.values().map((note) => [note.path, note])) };
    }
    return this.known.notes;
  }

  /** Stores or, with undefined, drops the notes that `plan` names, while no other process can. */
  change(plan: (notes: ReadonlyMap<string, Value>) => [path: string, note: Value | undefined][]): void {
    if (plan(this.all()).length === 0) return;
    const revision = randomUUID();
    const changes = this.userData.transaction(() => {
      const planned = plan(this.all());
      for (const [path, note] of planned) {
        // Short, as `Table.values` needs.
        const key = hash('sha256', path, 'base64url');
        void (note ? this.table.put(key, note) : this.table.remove(key));
      }
      void this.revisions.put(this.name, revision);
      return planned;
    });
    const notes = this.known?.notes ?? new Map<string, Value>();
    for (const [path, note] of changes) {
      this.onChange?.(path, notes.get(path), note);
      if (note) notes.set(path, note);
      else notes.delete(path);
    }
    this.known = { revision, notes };
  }

  /** Notes follow their files. `destination` gives a moved path's new one. */
  follow(destination: (path: string) => string | undefined): void {
    this.change((notes) => {
      const moved = [...notes.values()].flatMap((note) => {
        const path = destination(note.path);
        return path === undefined ? [] : [{ from: note.path, note: { ...note, path } }];
      });
      return [
        ...moved.map(({ from }): [string, undefined] => [from, undefined]),
        ...moved.map(({ note }): [string, Value] => [note.path, note]),
      ];
    });
  }
}

/** A note before and after, or its lack. The history stores these as they are. */
export interface NoteChange {
  table: string;
  path: string;
  before?: Note;
  after?: Note;
}

const notebooks = new WeakMap<UserData, Notebook>();

/** The kinds of note that the history keeps track of. */
export class Notebook {
  private readonly tables = new Map<string, Notes<Note>>();
  private recording?: NoteChange[];

  private constructor(private readonly userData: UserData) {}

  static of(userData: UserData): Notebook {
    const notebook = notebooks.get(userData) ?? new Notebook(userData);
    notebooks.set(userData, notebook);
    return notebook;
  }

  notes<Value extends Note>(table: string): Notes<Value> {
    const notes =
      this.tables.get(table) ??
      new Notes(this.userData, table, (path, before, after) => {
        if (this.recording && !isDeepStrictEqual(before, after))
          this.recording.push({ table, path, ...narrowed(before, after) });
      });
    this.tables.set(table, notes);
    return notes as unknown as Notes<Value>;
  }

  /** What `work` does to any notes. */
  record(work: () => void): NoteChange[] {
    const changes: NoteChange[] = [];
    this.recording = changes;
    try {
      work();
      return changes;
    } finally {
      this.recording = undefined;
    }
  }

  /** Takes changes back, and keeps what else has been noted since. Returns the changes that this amounts to. */
  revert(changes: NoteChange[]): NoteChange[] {
    const opposites = changes
      .map(({ before, after, ...where }) => ({ ...where, before: after, after: before }))
      .reverse();
    for (const [table, own] of groupBy(opposites, (change) => change.table)) {
      this.notes(table).change((stored) => {
        const results = new Map<string, Note | undefined>();
        for (const { path, before, after } of own) {
          const current = results.has(path) ? results.get(path) : stored.get(path);
          // The change may have followed its file to another path.
          const [from, to] = [before, after].map((note) => note && { ...note, path });
          results.set(path, merged(current, from, to) as Note | undefined);
        }
        return [...results];
      });
    }
    return opposites;
  }
}

/** A directory's note may have a record for each of 100,000 files, so of a map only what differs is kept. */
function narrowed(before?: Note, after?: Note): Pick<NoteChange, 'before' | 'after'> {
  const unlike = (note: Note, other: Note) => {
    const fields = Object.entries(note).map(([name, value]) => {
      const others = Reflect.get(other, name);
      if (!(value instanceof Map)) return [name, value];
      return [name, new Map([...value].filter(([key, each]) => !isDeepStrictEqual(each, others.get(key))))];
    });
    return Object.fromEntries(fields);
  };
  return before && after
    ? { before: unlike(before, after), after: unlike(after, before) }
    : { before, after };
}

/** A three-way merge: `current`, with the difference between `from` and `to`. Lists count as sets. */
function merged(current: unknown, from: unknown, to: unknown): unknown {
  if (isDeepStrictEqual(from, to)) return current;
  if (typeof current !== 'object' || isDeepStrictEqual(current, from)) return to;
  const [old, wanted] = [from ?? emptied(to), to ?? emptied(from)];
  let result: unknown;
  if (Array.isArray(current)) {
    const [had, has] = [old, wanted] as unknown[][];
    const kept = current.filter((each) => has.includes(each) || !had.includes(each));
    result = [...new Set([...kept, ...has.filter((each) => !had.includes(each))])];
  } else {
    const [now, had, has] = [current, old, wanted].map(fieldsOf);
    for (const key of new Set([...had.keys(), ...has.keys()])) {
      const value = merged(now.get(key), had.get(key), has.get(key));
      if (value === undefined) now.delete(key);
      else now.set(key, value);
    }
    result = current instanceof Map ? now : Object.fromEntries(now);
  }
  return to === undefined && isDeepStrictEqual(result, emptied(result)) ? undefined : result;
}

const fieldsOf = (value: unknown) =>
  new Map<string, unknown>(value instanceof Map ? value : Object.entries(value as object));

/** The like of a note, or of a part of one, that says nothing. */
function emptied(value: unknown): unknown {
  if (Array.isArray(value)) return [];
  if (value instanceof Map) return new Map();
  if (typeof value !== 'object') return value === true ? false : value;
  return Object.fromEntries([...fieldsOf(value)].map(([name, field]) => [name, emptied(field)]));
}
