import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Listing, SortOrder } from '../../protocol/workbench';
import { usePacedAnswer } from '../kit/hooks';
import { type PageFolder, useKept } from '../kit/host';

/**
 * What matches a filter now, and in their old places the selected pictures that have ceased to. Otherwise a
 * selection of `uncaptioned` pictures would vanish at the first of the keywords that are being typed for it.
 */
function withSelected(matching: string[], before: string[], selected: string[], all: string[]) {
  if (selected.length === 0) return matching;
  const [matches, isSelected, exists] = [matching, selected, all].map((files) => new Set(files));
  const files: string[] = [];
  let taken = 0;
  for (const file of before) {
    if (matches.has(file)) files.push(matching[taken++]);
    else if (isSelected.has(file) && exists.has(file)) files.push(file);
  }
  return files.concat(matching.slice(taken));
}

/** An order by text changes as items are indexed, and must not while some are being selected. */
function inSameOrder(files: string[], before: string[]) {
  const isListed = new Set(files);
  return [...new Set([...before.filter((file) => isListed.has(file)), ...files])];
}

export const likeOf = (sort: SortOrder) =>
  typeof sort === 'object' && 'like' in sort ? sort.like : undefined;
export const textOf = (sort: SortOrder) =>
  typeof sort === 'object' && 'text' in sort ? sort.text : undefined;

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
  /** Makes `file` current and selects `files`. A filter that hides `file` is cleared. */
  reveal(file: string, files: string[]): void;
}

interface ListingState {
  position: number;
  /** The last query that was not rejected. */
  accepted?: string;
  shown?: { where?: string; order: string; files: string[] };
}

const nothing: Listing = { files: [], captioned: 0, unreviewed: 0 };

export function useListing(folder: PageFolder, directory: string, revision: number): GalleryListing {
  const [arrangement, setArrangement] = useKept<Arrangement>('arrangement', {
    where: '',
    sort: 'name',
    reverse: false,
  });
  const { sort, reverse } = arrangement;
  const orderKey = JSON.stringify([sort, reverse]);
  const where = arrangement.where.trim() || undefined;
  const paths = directory ? [directory] : undefined;
  const last = useRef<ListingState>({ position: 0 }).current;

  /** Asked once for each revision, and not at every key of a filter. */
  const listAll = useMemo(() => {
    let all: Promise<Listing> | undefined;
    return () => {
      // The engine rejects a directory that holds no picture.
      all ??= folder.list({ paths }).catch((error) => (paths ? nothing : Promise.reject(error)));
      return all;
    };
  }, [folder, revision]);

  async function list(signal: AbortSignal) {
    const overall = await listAll();
    // The picture that the others were likened to may have been moved away.
    const like = likeOf(sort);
    const order = like !== undefined && !overall.files.includes(like) ? 'name' : sort;
    const matching = async (query?: string, sort: SortOrder = order) =>
      overall.files.length === 0 || (!query && sort === 'name' && !reverse)
        ? overall.files
        : (await folder.list({ paths, where: query, sort, reverse, signal })).files;
    const asked = { where, order: orderKey, overall };
    try {
      return { ...asked, files: await matching(where), refusal: undefined };
    } catch (error) {
      // What was rejected may also be the text to sort by.
      const files = await matching(last.accepted).catch(() => matching(last.accepted, 'name'));
      return { ...asked, files, refusal: (error as Error).message };
    }
  }
  const { value, error } = usePacedAnswer(list, [folder, where, sort, reverse], revision);
  const [picked, select] = useState<string[]>([]);
  const files = useMemo(() => {
    const { shown } = last;
    if (!value) return nothing.files;
    const isSameFilter = where !== undefined && shown !== undefined && shown.where === value.where;
    const isHeld = textOf(sort) && picked.length > 0 && shown?.order === value.order;
    const listed =
      isHeld && shown.where === value.where ? inSameOrder(value.files, shown.files) : value.files;
    const files = isSameFilter ? withSelected(listed, shown.files, picked, value.overall.files) : listed;
    last.shown = { where: value.where, order: value.order, files };
    return files;
  }, [value]);
  if (value && value.refusal === undefined) last.accepted = value.where;

  const [chosen, setCurrent] = useKept<string | undefined>('current', undefined);
  const current = chosen ?? files.at(0);
  useLayoutEffect(() => {
    if (chosen === undefined && value?.where === where && value?.order === orderKey) setCurrent(current);
  }, [chosen, value]);
  const index = useMemo(() => (current === undefined ? -1 : files.indexOf(current)), [files, current]);
  if (index >= 0) last.position = index;

  const selection = useMemo(() => {
    if (picked === files || picked.length === 0) return picked;
    const wanted = new Set(picked);
    return files.filter((file) => wanted.has(file));
  }, [files, picked]);

  return {
    ...arrangement,
    arrange(change) {
      if (change.where !== undefined) setCurrent(undefined);
      setArrangement({ ...arrangement, ...change });
    },
    files,
    loading: !value && !error,
    error: value?.refusal ?? error,
    overall: value?.overall,
    current,
    position: Math.max(0, Math.min(last.position, files.length - 1)),
    setCurrent,
    selection,
    select,
    async reveal(file, revealed) {
      setCurrent(file);
      select(revealed);
      if (where === undefined || files.includes(file)) return;
      // The listing on show is from before the change. An item that has gone is hidden by no filter.
      const matching = await folder.select({ paths: [file], where }).catch(() => [file]);
      if (matching.length === 0) setArrangement({ ...arrangement, where: '' });
    },
  };
}
