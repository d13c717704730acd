import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Entry } from '../captions/entry';
import { groupBy } from '../captions/grouping';
import { termOf } from '../captions/index';
import { overlap, realPath } from '../store/paths';
import type { Notes } from './notes';
import type { FindingNote } from './preferences';

interface FindingIdentity {
  id: string;
  kind: string;
  file?: string;
  term?: string;
  other?: string;
}

/** No key names a file, so it holds wherever its note goes. Two duplicates have one key, on both their notes. */
function keyOf({ id, kind, term = '', other }: FindingIdentity): string {
  if (kind === 'duplicate') return `${kind} ${id}`;
  return JSON.stringify(
    kind === 'spelling' || kind === 'alt text' ? [kind, term, other] : [kind, termOf(term)],
  );
}

/** What is decided about a word of the tag lists holds for every caption. */
const fileOf = ({ kind, file }: FindingIdentity) =>
  kind === 'alias' || kind === 'unknown tag' ? undefined : file;

/** The findings that the user has dismissed. One that concerns no file is noted on the folder. */
export class DismissedFindings {
  private readonly root: string;

  constructor(
    private readonly notes: Notes<FindingNote>,
    folder: string,
    private readonly entries: ReadonlyMap<string, Entry>,
  ) {
    this.root = realPath(folder);
  }

  has(findings: FindingIdentity[]): boolean[] {
    const holding = this.holders(this.notes.all());
    return findings.map((finding) => holding(finding).length > 0);
  }

  set(finding: FindingIdentity, dismissed: boolean): void {
    const { kind, other = '' } = finding;
    const file = fileOf(finding) ?? '';
    this.notes.change((stored) => {
      const held = this.holders(stored)(finding);
      if (!dismissed) {
        return held.map(({ note, keys: dropped }) => {
          const keys = note.keys.filter((key) => !dropped.includes(key));
          return [note.path, keys.length > 0 ? { ...note, keys } : undefined];
        });
      }
      if (held.length > 0) return [];
      return (kind === 'duplicate' ? [file, other] : [file]).map((name) => {
        const path = join(this.root, name);
        const before = stored.get(path);
        const content = this.entries.get(name)?.content ?? before?.content;
        return [path, { path, content, keys: [...(before?.keys ?? []), keyOf(finding)] }];
      });
    });
  }

  /** Gives the notes that dismiss a finding, each with the keys that do. */
  private holders(stored: ReadonlyMap<string, FindingNote>) {
    const byContent = groupBy(stored.values(), ({ content }) => content);
    const ofFolder = byContent.get(undefined)?.filter(({ path }) => overlap(path, this.root)) ?? [];
    const notesOn = (file: string) => {
      const own = stored.get(join(this.root, file));
      const content = this.entries.get(file)?.content;
      // A picture that another program has moved is known by its content.
      const left = content ? byContent.get(content)?.filter(({ path }) => !existsSync(path)) : [];
      return [...(own ? [own] : []), ...(left ?? [])];
    };
    return (finding: FindingIdentity) => {
      const { kind, other = '' } = finding;
      const file = fileOf(finding);
      const notes = file === undefined ? ofFolder : notesOn(file);
      const partners = kind === 'duplicate' ? notesOn(other) : [];
      const matches = (key: string, note: FindingNote) =>
        kind === 'duplicate'
          ? key.startsWith(kind) &&
            (notes.includes(note) ? partners : notes).some((each) => each !== note && each.keys.includes(key))
          : key === keyOf(finding);
      return [...notes, ...partners]
        .map((note) => ({ note, keys: note.keys.filter((key) => matches(key, note)) }))
        .filter(({ keys }) => keys.length > 0);
    };
  }
}
