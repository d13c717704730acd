import type { Format, Reading } from '../captions/format';
import { formatOf } from '../captions/index';
import { mayBeTable } from '../captions/tables/index';
import { unreadTable } from '../captions/tables/unread';
import { mayBeTagList, parseTagList, type Tag } from '../captions/tag-list';
import { readHead, readText, reasonOf, stampOf, statFile } from './files';

/** A file that is no item's own: a table of captions, a tag list, or neither. */
export interface SharedFile {
  stamp: string;
  table?: Reading;
  tags?: Tag[];
  /** For a table that we cannot understand: the files that it names, and what to say if they are items. */
  unread?: ReturnType<typeof unreadTable>;
  /** Why a file that looks like one of them could not be read. */
  fault?: string;
}

/** The largest tag lists in use have a few hundred thousand lines, in about 20 MB. */
const MAX_TAG_LIST_BYTES = 64 * 2 ** 20;

/** Gives `known` back if the file has not changed, and undefined if it is gone. */
export function readShared(
  path: string,
  encoding: string | undefined,
  known?: SharedFile,
): SharedFile | undefined {
  let stamp: string;
  let head: string;
  try {
    stamp = stampOf(statFile(path));
    if (known?.stamp === stamp) return known;
    head = readHead(path);
  } catch (error) {
    const expected = /(^|\/)metadata\.\w+$/.test(path) && (error as NodeJS.ErrnoException).code !== 'ENOENT';
    return expected ? { stamp: '', fault: reasonOf(error) } : undefined;
  }
  try {
    const format: Format | undefined = mayBeTable(path, head) ? formatOf(path, false) : undefined;
    const table = format?.read(readText(path, format.maxBytes, encoding));
    if (table || !mayBeTagList(path, head))
      return { stamp, table, unread: table ? undefined : unreadTable(path, head) };
    return { stamp, tags: parseTagList(path, readText(path, MAX_TAG_LIST_BYTES, encoding)) };
  } catch (error) {
    return { stamp, fault: reasonOf(error) };
  }
}
