import { isDocument } from '../../captions/documents/kinds';
import { type Entry, mainSidecar, mergeCaptions, restated, wholeCaption } from '../../captions/entry';
import { type Caption, type Format, formatFor, formatOf, styleOf, textFormat } from '../../captions/index';
import { itemAt } from '../../scan/documents/appearances';
import { isMedia, languageOfSidecar } from '../../scan/pairing/file-names';
import { documentParser } from '../process/programs';
import { checkLanguage, languageAt, languageOfWords } from '../queries/language';
import type { QueryContext } from '../query-context';

/** No front matter, and no body. */
const ONE_PLAIN_LINE = /^(?!---|\+\+\+).*$/;

/** The item of a media file or sidecar. A sidecar that has never been saved is known by its name. */
export async function entryAt(
  { collections: { items }, indexer }: QueryContext,
  path: string,
): Promise<Entry | undefined> {
  const [owner] = items.ownersOf(path);
  if (owner) return owner;
  const file = await indexer.pictureFor(path);
  return file === undefined ? items.ownersOf(path)[0] : items.entries.get(file);
}

/** An item's caption, with that of one file replaced. */
function replacing(
  { origins, shownIn }: Entry,
  path: string | undefined,
  caption: Caption,
  language?: string,
) {
  return wholeCaption(
    [{ caption, language }, ...origins.filter((origin) => origin.path !== path)],
    shownIn?.filter((showing) => showing.path !== path),
  );
}

/** An item as it would be if its main sidecar held `text`. Half-typed XML or JSON leaves it as saved. */
export function withText(entry: Entry, text: string | undefined, language?: string): Entry {
  if (text === undefined) return entry;
  const sidecar = mainSidecar(entry, language);
  try {
    const reading = ((sidecar && formatFor(sidecar)) || textFormat).read(text, entry.embedded);
    const caption = reading?.rows[0]?.caption ?? mergeCaptions([]);
    const whole = replacing(entry, sidecar?.path, caption, language ?? sidecar?.language);
    return { ...entry, paths: undefined, written: undefined, languages: undefined, ...whole };
  } catch {
    return entry;
  }
}

type CursorFormat = Pick<Format, 'cursor'>;

/** `entryOf` finds the item, given the name of the row or figure that the cursor is in. */
function placeInFile(
  { path, text, offset }: { path: string; text: string; offset: number },
  format: CursorFormat | undefined,
  entryOf: (name: string) => Entry | undefined,
  language = '',
  style = styleOf([]),
) {
  const cursor = format?.cursor(text, offset, style);
  const entry = cursor && entryOf(cursor.name);
  if (!format || !entry) return undefined;
  return { entry, format, style, cursor, language, caption: replacing(entry, path, cursor, language) };
}

/** For a text that is an item's whole caption in one language. */
function placeInCaption(context: QueryContext, entry: Entry, text: string, offset: number, wanted?: string) {
  const style = styleOf([]);
  const cursor = textFormat.cursor(text, offset, style);
  if (!cursor) return undefined;
  const language = wanted === undefined ? languageOfWords(context, entry, cursor) : checkLanguage(wanted);
  return { entry, format: textFormat, style, cursor, language, caption: restated(entry, cursor, language) };
}

/**
 * Whose caption a cursor is in, in which language, and what else that caption has. For a media file, or with
 * `asCaption` a document, `text` is all of it in one language. A caption file's name says its language itself.
 */
export async function captionAtCursor(
  context: QueryContext,
  path: string,
  text: string,
  offset: number,
  { language: wanted, asCaption }: { language?: string; asCaption?: boolean } = {},
) {
  const { items } = context.collections;
  const at = { path, text, offset };
  const isTable = items.tablePaths().includes(path);
  const owner = isTable
    ? undefined
    : isDocument(path)
      ? items.ownersOf(path)[0]
      : await entryAt(context, path);
  const isOwnText = owner?.origins[0]?.kind === 'document';
  if (isDocument(path) || isOwnText) {
    const tags = owner?.origins.find((each) => each.kind === 'document' && each.path === path);
    const figures: CursorFormat = { cursor: (now, place) => documentParser().figureCursor(path, now, place) };
    const shown = (image: string) => items.entries.get(itemAt(items.entries, path, image) ?? '');
    const place =
      placeInFile(at, tags && formatFor(tags), () => owner, tags?.language) ??
      (isDocument(path) ? placeInFile(at, figures, shown) : undefined);
    if (place || !owner || !asCaption || !ONE_PLAIN_LINE.test(text)) return place;
    return placeInCaption(context, owner, text, offset, wanted ?? languageAt(context, path));
  }
  if (isMedia(path)) return owner && placeInCaption(context, owner, text, offset, wanted);
  const format = formatOf(path, !isTable);
  if (!format || !(isTable || owner)) return undefined;
  if (!owner) return placeInFile(at, format, (row) => items.inRow(path, row));
  return placeInFile(
    at,
    format,
    () => owner,
    languageOfSidecar(path, owner.file),
    await context.styleAt(owner.file),
  );
}
