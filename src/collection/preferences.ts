import { hash } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { isAbsolute, join, relative, sep } from 'node:path';
import type { Table, UserData } from '../store/index';

export interface Rules {
  never: string[];
  separate: boolean;
  learnFrom: string[];
}

/** What the user has decided about one folder. */
export interface Preferences {
  /** By directory, with '' for the folder itself. */
  rules: Map<string, Rules>;
  /** What reaches the folder from the directories around it. */
  inherited: Omit<Rules, 'separate'>;
  /** Dismissed terms by item and by picture content, so that they outlast an edit or a move. */
  dismissals: Map<string, string[]>;
}

export const NO_RULES: Rules = { never: [], separate: false, learnFrom: [] };

/** A path's name inside a folder, with `/`: '' for the folder itself, and undefined if it lies elsewhere. */
export function nameIn(folder: string, path: string): string | undefined {
  const name = relative(folder, path).replaceAll(sep, '/');
  return name === '..' || name.startsWith('../') || isAbsolute(name) ? undefined : name;
}

/** Folder rules and dismissals in the user's data. They are filed by real path, whichever folder is open. */
export class PreferenceStore {
  private readonly root: string;
  private readonly rules: Table<Rules & { path: string }>;
  private readonly dismissals: Table<{ path: string; content?: string; terms: string[] }>;

  constructor(
    private readonly userData: UserData,
    folder: string,
  ) {
    this.root = realpathSync.native(folder);
    this.rules = userData.table('folder rules');
    this.dismissals = userData.table('dismissals');
  }

  read(): Preferences {
    const preferences: Preferences = {
      rules: new Map(),
      inherited: { never: [], learnFrom: [] },
      dismissals: new Map(),
    };
    const { rules, inherited, dismissals } = preferences;
    for (const { path, ...stored } of this.rules.values().sort((a, b) => a.path.length - b.path.length)) {
      const directory = nameIn(this.root, path);
      const around = nameIn(path, this.root) !== undefined;
      if (around && stored.separate) inherited.learnFrom = [];
      if (directory !== undefined) {
        rules.set(directory, stored);
      } else if (around) {
        inherited.never.push(...stored.never);
        inherited.learnFrom.push(...stored.learnFrom);
      }
    }
    for (const { path, content, terms } of this.dismissals.values()) {
      for (const key of [nameIn(this.root, path), content]) {
        if (key) dismissals.set(key, [...(dismissals.get(key) ?? []), ...terms]);
      }
    }
    return preferences;
  }

  setRules(directory: string, change: Partial<Rules>): void {
    const path = join(this.root, directory);
    this.userData.transaction(() => {
      const { never, separate, learnFrom } = this.rules.get(keyOf(path)) ?? NO_RULES;
      const rules = {
        never: [...new Set(change.never ?? never)],
        separate: change.separate ?? separate,
        learnFrom: [...new Set(change.learnFrom ?? learnFrom)],
      };
      const empty = !rules.separate && rules.never.length + rules.learnFrom.length === 0;
      void (empty ? this.rules.remove(keyOf(path)) : this.rules.put(keyOf(path), { path, ...rules }));
    });
  }

  dismiss({ file, content }: { file: string; content?: string }, term: string, dismissed: boolean): void {
    const path = join(this.root, file);
    this.userData.transaction(() => {
      const own = this.dismissals.get(keyOf(path)) ?? { path, terms: [] };
      const copies = dismissed
        ? []
        : this.dismissals.values().filter((other) => content && other.content === content);
      for (const record of [...copies, { ...own, content: content ?? own.content }]) {
        const terms = [...record.terms.filter((other) => other !== term), ...(dismissed ? [term] : [])];
        const key = keyOf(record.path);
        void (terms.length > 0
          ? this.dismissals.put(key, { ...record, terms })
          : this.dismissals.remove(key));
      }
    });
  }
}

/** Short, as `Table.values` needs. */
const keyOf = (path: string) => hash('sha256', path, 'base64url');
