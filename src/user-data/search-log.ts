import { isAbsolute, join } from 'node:path';
import type { Entry } from '../captions/entry';
import type { UserData } from '../store/index';
import { nameIn, realPath } from '../store/paths';
import { type Note, Notes } from './notes';

interface StoredSearch<Picture> {
  text?: string;
  like?: Picture[];
  unlike?: Picture[];
  region?: { file: Picture; index: number };
  terms?: string[];
  rounds?: { right: Picture[]; wrong: Picture[] }[];
}

/** A real path, and the hash of the picture, by which it is found again after a move. */
type StoredPicture = [path: string, content?: string];

/** Its `path` is the real path of the folder searched, and then its id. */
interface StoredSession extends Note {
  id: string;
  time: number;
  search: StoredSearch<StoredPicture>;
}

/** Over all folders; the oldest go first. */
const MOST_SESSIONS = 10_000;

function mapPictures<From, To>(
  search: StoredSearch<From>,
  map: (picture: From) => To | undefined,
): StoredSearch<To> {
  const all = (pictures: From[] = []) => pictures.map(map).filter((picture) => picture !== undefined);
  const file = search.region && map(search.region.file);
  return {
    text: search.text,
    like: all(search.like),
    unlike: all(search.unlike),
    region: search.region && file !== undefined ? { file, index: search.region.index } : undefined,
    terms: search.terms,
    rounds: search.rounds?.map(({ right, wrong }) => ({ right: all(right), wrong: all(wrong) })),
  };
}

export class SearchLog {
  private readonly notes: Notes<StoredSession>;
  private readonly root: string;

  constructor(
    userData: UserData,
    folder: string,
    private readonly entries: ReadonlyMap<string, Entry>,
  ) {
    this.root = realPath(folder);
    this.notes = new Notes(userData, 'searches');
  }

  get revision(): string | undefined {
    return this.notes.revision;
  }

  /** The pictures that any search names. */
  all(): (Note & { content?: string })[] {
    const pictures: (Note & { content?: string })[] = [];
    for (const { search } of this.notes.all().values())
      mapPictures(search, ([path, content]) => pictures.push({ path, content }));
    return pictures;
  }

  /** The searches that were made in this folder or marked any of its pictures, the newest first. */
  read(): (StoredSearch<string> & { id: string; time: number })[] {
    const sessions = [...this.notes.all().values()].sort((a, b) => b.time - a.time || (a.id < b.id ? -1 : 1));
    if (sessions.length === 0) return [];
    const byContent = new Map([...this.entries.values()].map(({ content, file }) => [content, file]));
    const prefix = join(this.root, '/');
    const find = ([path, content]: StoredPicture) => {
      const there = path.startsWith(prefix) ? this.entries.get(nameIn(this.root, path) ?? '') : undefined;
      return content === undefined || there?.content === content
        ? there?.file
        : (byContent.get(content) ?? there?.file);
    };
    return sessions.flatMap(({ path, id, time, search }) => {
      const found = mapPictures(search, find);
      const concernsUs =
        path.startsWith(prefix) || found.rounds?.some(({ right, wrong }) => right.length + wrong.length > 0);
      return concernsUs ? [{ id, time, ...found }] : [];
    });
  }

  put(id: string, search: StoredSearch<string>): void {
    const path = join(this.root, encodeURIComponent(id));
    const stored = mapPictures(search, (file): StoredPicture | undefined => {
      if (isAbsolute(file)) return undefined;
      const content = this.entries.get(file)?.content;
      return content ? [join(this.root, file), content] : [join(this.root, file)];
    });
    this.notes.change((sessions) => {
      if (!search.rounds?.length) return sessions.has(path) ? [[path, undefined]] : [];
      const oldest =
        sessions.size < MOST_SESSIONS
          ? []
          : [...sessions.values()].sort((a, b) => a.time - b.time).slice(0, 1);
      return [
        ...oldest.map((session): [string, undefined] => [session.path, undefined]),
        [path, { path, id, time: Date.now(), search: stored }],
      ];
    });
  }

  clear(ids = this.read().map(({ id }) => id)): void {
    const unwanted = new Set(ids);
    this.notes.change((sessions) =>
      [...sessions.values()].filter(({ id }) => unwanted.has(id)).map(({ path }) => [path, undefined]),
    );
  }
}
