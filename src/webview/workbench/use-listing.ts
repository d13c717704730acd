import { useMemo, useRef, useState } from 'preact/hooks';
import type { Listing, SortOrder } from '../../protocol/workbench';
import { type Folder, useKept } from '../kit/host';
import { usePacedAnswer } from '../kit/use-paced-answer';

interface Arrangement {
  /** A query. */
  where: string;
  sort: SortOrder;
  reverse: boolean;
}

/** The pictures that the gallery shows, which other views walk through. */
export interface GalleryListing extends Arrangement {
  arrange(change: Partial<Arrangement>): void;
  files: string[];
  /** Until the first answer. */
  loading: boolean;
  /** Why `where` was rejected. `files` are then those of the last query that was not. */
  error?: string;
  /** The whole directory, whatever the filter. */
  overall?: Listing;
  /** It stays current when it leaves `files`, as a picture does that is captioned under `uncaptioned`. */
  current: string | undefined;
  /** The index of `current` in `files` or, if it has left them, of the picture that took its place. */
  position: number;
  setCurrent(file: string): void;
  /** In the order of `files`, and never with a picture that the filter hides. */
  selection: string[];
  select(files: string[]): void;
}

const nothing: Listing = { files: [], captioned: 0, unreviewed: 0 };

export function useListing(folder: Folder, directory: string, revision: number): GalleryListing {
  const [arrangement, setArrangement] = useKept<Arrangement>('arrangement', {
    where: '',
    sort: 'name',
    reverse: false,
  });
  const { sort, reverse } = arrangement;
  const where = arrangement.where.trim() || undefined;
  const paths = directory ? [directory] : undefined;

  const { value, error } = usePacedAnswer(
    async () => {
      // The engine rejects a directory that holds no picture.
      const whole = () => folder.list({ paths }).catch(() => nothing);
      const overall = where || sort !== 'name' || reverse ? await whole() : undefined;
      const shown = overall?.files.length ? await folder.list({ paths, where, sort, reverse }) : overall;
      const listing = shown ?? (await whole());
      return { files: listing.files, overall: overall ?? listing };
    },
    [folder, where, sort, reverse],
    revision,
  );
  const last = useRef({ answer: value, position: 0 }).current;
  last.answer = value ?? last.answer;
  const files = last.answer?.files ?? nothing.files;

  const [chosen, setCurrent] = useKept<string | undefined>('current', undefined);
  const current = chosen ?? files.at(0);
  const index = useMemo(() => (current === undefined ? -1 : files.indexOf(current)), [files, current]);
  if (index >= 0) last.position = index;

  const [picked, select] = useState<string[]>([]);
  const selection = useMemo(() => {
    const wanted = new Set(picked);
    return files.filter((file) => wanted.has(file));
  }, [files, picked]);

  return {
    ...arrangement,
    arrange(change) {
      last.position = 0;
      setArrangement({ ...arrangement, ...change });
    },
    files,
    loading: !last.answer && !error,
    error,
    overall: last.answer?.overall,
    current,
    position: Math.max(0, Math.min(last.position, files.length - 1)),
    setCurrent,
    selection,
    select,
  };
}
