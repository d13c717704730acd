import { hash, randomUUID } from 'node:crypto';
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
