import { isDocument } from '../../captions/documents/kinds';
import { type Caption, type Format, formatOf, styleOf, textFormat } from '../../captions/index';
import { itemAt } from '../../collection/addresses';
import { type Entry, mainSidecar, mergeCaptions, shownCaptions } from '../../collection/entry';
import { isMedia } from '../../collection/pairing';
import { documentParser } from '../sentences/document-parser';
import type { Session } from '../session';

/** The item of a media file or sidecar. A sidecar that has never been saved is known by its name. */
export async function entryAt(
  { parts: { items }, indexer }: Session,
  path: string,
): Promise<Entry | undefined> {
  const [owner] = items.ownersOf(path);
  if (owner) return owner;
  const file = await indexer.pictureFor(path);
  return file === undefined ? items.ownersOf(path)[0] : items.entries.get(file);
}

/** An item's caption, with that of one file replaced. */
function replacing({ origins, shownIn }: Entry, path: string | undefined, caption: Caption): Caption {
  return mergeCaptions([
    caption,
    ...origins.filter((origin) => origin.path !== path).map((origin) => origin.caption),
    ...shownCaptions(shownIn?.filter((showing) => showing.path !== path)),
  ]);
}

/** An item as it would be if its main sidecar held `text`. Half-typed XML or JSON leaves it as saved. */
export function withText(entry: Entry, text: string | undefined): Entry {
  if (text === undefined) return entry;
  const path = mainSidecar(entry)?.path;
  try {
    const reading = ((path && formatOf(path, true)) || textFormat).read(text, entry.embedded);
    return {
      ...entry,
      paths: undefined,
      ...replacing(entry, path, reading?.rows[0]?.caption ?? mergeCaptions([])),
    };
  } catch {
    return entry;
  }
}

function placeInDocument({ parts: { items } }: Session, path: string, text: string, offset: number) {
  const format: Pick<Format, 'cursor'> = {
    cursor: (now, at) => documentParser().figureCursor(path, now, at),
  };
  const style = styleOf([]);
  const cursor = format.cursor(text, offset, style);
  const entry = cursor && items.entries.get(itemAt(items.entries, path, cursor.name) ?? '');
  if (!entry || !cursor) return undefined;
  return { entry, format, style, cursor, caption: replacing(entry, path, cursor) };
}

/** Whose caption a cursor is in, and what else that caption has. For a media file, `text` is all of it. */
export async function placeIn(session: Session, path: string, text: string, offset: number) {
  if (isDocument(path)) return placeInDocument(session, path, text, offset);
  const { items } = session.parts;
  const isTable = items.tablePaths().includes(path);
  const owner = isTable ? undefined : await entryAt(session, path);
  const format = isMedia(path) ? textFormat : formatOf(path, !isTable);
  if (!format || !(isTable || owner)) return undefined;
  const style = owner && !isMedia(path) ? await session.styleAt(owner.file) : styleOf([]);
  const cursor = format.cursor(text, offset, style);
  const entry = cursor && (owner ?? items.inRow(path, cursor.name));
  if (!entry || !cursor) return undefined;
  return { entry, format, style, cursor, caption: isMedia(path) ? cursor : replacing(entry, path, cursor) };
}
