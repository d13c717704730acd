import { join } from 'node:path';
import type { FolderRules } from '../protocol/engine';
import type { UserData } from '../store/index';
import { nameIn, realPath } from '../store/paths';
import { type Note, Notebook, type Notes } from './notes';

/** What the user has decided about one folder. */
export interface Preferences {
  /** By directory, with '' for the folder itself. */
  rules: Map<string, FolderRules>;
  /** What reaches the folder from the directories around it. */
  inherited: Pick<FolderRules, 'never' | 'learnFrom' | 'starterWords'>;
  /** Dismissed terms by item and by picture content, so that they outlast an edit or a move. */
  dismissals: Map<string, string[]>;
}

/** The table of the user data. */
export const RULES = 'folder rules';

const NO_RULES: FolderRules = { never: [], separate: false, learnFrom: [] };

export interface FindingNote extends Note {
  content?: string;
  keys: string[];
}

interface Dismissal extends Note {
  content?: string;
  terms: string[];
}

/** Folder rules and dismissals in the user's data. They are filed by real path, whichever folder is open. */
export class PreferenceStore {
  readonly rules: Notes<FolderRules & Note>;
  readonly dismissals: Notes<Dismissal>;
  readonly findings: Notes<FindingNote>;
  private readonly root: string;

  constructor(userData: UserData, folder: string) {
    this.root = realPath(folder);
    this.rules = Notebook.of(userData).notes(RULES);
    this.dismissals = Notebook.of(userData).notes('dismissals');
    this.findings = Notebook.of(userData).notes('dismissed findings');
  }

  read(): Preferences {
    const preferences: Preferences = {
      rules: new Map(),
      inherited: { never: [], learnFrom: [] },
      dismissals: new Map(),
    };
    const { rules, inherited, dismissals } = preferences;
    for (const { path, ...stored } of [...this.rules.all().values()].sort(
      (a, b) => a.path.length - b.path.length,
    )) {
      const directory = nameIn(this.root, path);
      const around = nameIn(path, this.root) !== undefined;
      if (around && stored.separate) inherited.learnFrom = [];
      if (directory !== undefined) {
        rules.set(directory, stored);
      } else if (around) {
        inherited.never.push(...stored.never);
        inherited.learnFrom.push(...stored.learnFrom);
        if (stored.starterWords === false) inherited.starterWords = false;
      }
    }
    for (const { path, content, terms } of this.dismissals.all().values()) {
      for (const key of [nameIn(this.root, path), content]) {
        if (key) dismissals.set(key, [...(dismissals.get(key) ?? []), ...terms]);
      }
    }
    return preferences;
  }

  /** The real paths of the directories, in any folder, whose caption links are followed wherever they lead. */
  linksAllowedIn(): string[] {
    return [...this.rules.all().values()].flatMap(({ path, followLinks }) => (followLinks ? path : []));
  }

  setRules(directory: string, change: Partial<FolderRules>): void {
    const path = join(this.root, directory);
    this.rules.change((stored) => {
      const { never, separate, learnFrom, followLinks, starterWords }: FolderRules =
        stored.get(path) ?? NO_RULES;
      const rules = {
        never: [...new Set(change.never ?? never)],
        separate: change.separate ?? separate,
        learnFrom: [...new Set(change.learnFrom ?? learnFrom)],
        ...((change.followLinks ?? followLinks) && { followLinks: true }),
        ...((change.starterWords ?? starterWords) === false && { starterWords: false }),
      };
      const empty =
        !rules.separate &&
        !rules.followLinks &&
        rules.starterWords !== false &&
        rules.never.length + rules.learnFrom.length === 0;
      return [[path, empty ? undefined : { path, ...rules }]];
    });
  }

  dismiss(items: { file: string; content?: string }[], term: string, dismissed: boolean): void {
    const contents = new Set(dismissed ? [] : items.flatMap(({ content }) => content ?? []));
    this.dismissals.change((stored) => {
      const copies = [...(contents.size > 0 ? stored.values() : [])].filter(({ content = '' }) =>
        contents.has(content),
      );
      const own = items.map(({ file, content }): Dismissal => {
        const path = join(this.root, file);
        return { path, terms: stored.get(path)?.terms ?? [], content: content ?? stored.get(path)?.content };
      });
      return [...copies, ...own]
        .filter(({ terms }) => terms.includes(term) !== dismissed)
        .map((note) => {
          const terms = dismissed ? [...note.terms, term] : note.terms.filter((other) => other !== term);
          return [note.path, terms.length > 0 ? { ...note, terms } : undefined];
        });
    });
  }
}
