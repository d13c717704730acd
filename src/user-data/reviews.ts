import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Entry, spellingsOf } from '../captions/entry';
import type { Caption } from '../captions/index';
import type { UserData } from '../store/index';
import { nameIn, realPath } from '../store/paths';
import { type Note, Notebook, type Notes } from './notes';

/** An item that a person has yet to look at. */
interface ReviewMark extends Note {
  content?: string;
  /** The terms that we wrote. With none, the user asked for the review, and the whole caption is evidence. */
  terms: string[];
  /** The parts of a whole caption that we wrote, as they read. Those that still read so may be replaced. */
  prose?: string[];
}

type FlatCaption = Omit<Caption, 'paths'>;

/** A hierarchical keyword counts by its leaf, which is all that an edit reports of it. */
const flatTerms = ({ keywords, sentences }: FlatCaption) => spellingsOf({ keywords, sentences });

export class Reviews {
  readonly notes: Notes<ReviewMark>;
  private readonly root: string;
  private byContent?: { revision?: string; marks: Map<string | undefined, ReviewMark> };

  constructor(userData: UserData, folder: string) {
    this.root = realPath(folder);
    this.notes = Notebook.of(userData).notes('unreviewed');
  }

  /** A function that gives entries their `unreviewed`. A mark lapses when none of our terms is left. */
  marker(): (entry: Entry) => Entry {
    const marks = this.notes.all();
    if (marks.size === 0) return (entry) => entry;
    return (entry) => {
      const mark = this.markOf(marks, entry);
      return mark && holds(mark, entry) ? { ...entry, unreviewed: mark.terms } : entry;
    };
  }

  /** The items that may be marked. Only a mark whose file has gone makes it look at every entry. */
  candidates(entries: ReadonlyMap<string, Entry>): string[] {
    const files: string[] = [];
    const moved = new Set<string | undefined>();
    for (const { path, content } of this.notes.all().values()) {
      const file = nameIn(this.root, path);
      if (file && entries.has(file)) files.push(file);
      else if (content && !existsSync(path)) moved.add(content);
    }
    if (moved.size > 0)
      for (const { file, content } of entries.values()) if (moved.has(content)) files.push(file);
    return files;
  }

  unreviewedProse(entry: Entry): string[] {
    return this.markOf(this.notes.all(), entry)?.prose ?? [];
  }

  /** Notes, before anything is written, which terms of the changed captions will be ours. */
  beforeEdit(
    changes: { entry: Entry; after: FlatCaption; ours: (term: string) => boolean; prose?: string[] }[],
    suggested: boolean,
  ): void {
    this.change(changes, ({ entry, after, ours, prose }, mark) => {
      const live = mark && holds(mark, entry) ? mark.terms : undefined;
      if (!suggested && !live?.length) return live || !mark ? mark : undefined;
      const before = flatTerms(entry);
      const fresh = [...flatTerms(after).keys()].filter((term) => !before.has(term) && ours(term));
      return { terms: [...new Set([...(live ?? []), ...fresh])], prose: prose ?? (live && mark?.prose) };
    });
  }

  /** Asks for a review of items. Terms that we wrote stay ours. */
  request(entries: Entry[]): void {
    this.change(
      entries.map((entry) => ({ entry })),
      ({ entry }, mark) => (mark && holds(mark, entry) ? mark : { terms: [] }),
    );
  }

  clear(entries: Entry[]): void {
    this.change(
      entries.map((entry) => ({ entry })),
      () => undefined,
    );
  }

  private change<Subject extends { entry: Entry }>(
    subjects: Subject[],
    next: (subject: Subject, mark?: ReviewMark) => Pick<ReviewMark, 'terms' | 'prose'> | undefined,
  ): void {
    this.notes.change((marks) =>
      subjects.flatMap((subject): [string, ReviewMark | undefined][] => {
        const mark = this.markOf(marks, subject.entry);
        const wanted = next(subject, mark);
        if (wanted === mark) return [];
        const path = this.pathOf(subject.entry);
        const stored: [string, ReviewMark | undefined] = [
          path,
          wanted && {
            path,
            content: subject.entry.content ?? mark?.content,
            terms: wanted.terms,
            ...(wanted.prose && { prose: wanted.prose }),
          },
        ];
        return mark && mark.path !== path ? [[mark.path, undefined], stored] : [stored];
      }),
    );
  }

  /** A picture that was moved behind our back is known by its content. */
  private markOf(marks: ReadonlyMap<string, ReviewMark>, entry: Entry): ReviewMark | undefined {
    const mark = marks.get(this.pathOf(entry));
    if (mark || !entry.content || marks.size === 0) return mark;
    const revision = this.notes.knownRevision;
    if (!this.byContent || this.byContent.revision !== revision) {
      this.byContent = { revision, marks: new Map([...marks.values()].map((each) => [each.content, each])) };
    }
    const left = this.byContent.marks.get(entry.content);
    return left && !existsSync(left.path) ? left : undefined;
  }

  private pathOf({ file, source }: Entry): string {
    return source ? join(file) : join(this.root, file);
  }
}

function holds({ terms }: ReviewMark, caption: FlatCaption): boolean {
  const present = flatTerms(caption);
  return terms.length === 0 || terms.some((term) => present.has(term));
}
