import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../captions/grouping';
import type { UserData } from '../store/index';
import { type Note, Notes } from './notes';

/** A note before and after, or its lack. The history stores these as they are. */
export interface NoteChange {
  table: string;
  path: string;
  before?: Note;
  after?: Note;
}

type Fields = Record<string, unknown>;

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
  new Map<string, unknown>(value instanceof Map ? value : Object.entries(value as Fields));

/** The like of a note, or of a part of one, that says nothing. */
function emptied(value: unknown): unknown {
  if (Array.isArray(value)) return [];
  if (value instanceof Map) return new Map();
  if (typeof value !== 'object') return value === true ? false : value;
  return Object.fromEntries([...fieldsOf(value)].map(([name, field]) => [name, emptied(field)]));
}
