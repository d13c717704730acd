import type * as vscode from 'vscode';
import type { Place } from '../caption-files';
import { isDocument } from '../caption-names';

const AFTER_WORD = /[\p{L}\p{N}\p{M})][,;:]? *$/u;

/**
 * Whether a completion that replaces text from `start` is a later word of a sentence, and not a keyword.
 * It is if the next letter typed would begin or extend no keyword there.
 */
export async function isInSentence(uri: vscode.Uri, place: Place, start: number): Promise<boolean> {
  if (isDocument(uri)) return true;
  const { collection, path, text, offset } = place;
  if (!AFTER_WORD.test(text.slice(Math.max(0, start - 8), start))) return false;
  const withLetter = `${text.slice(0, offset)}x${text.slice(offset)}`;
  return collection.engine.keywordAt(path, withLetter, offset + 1).then(
    (keyword) => !keyword || keyword.start < start,
    () => false,
  );
}
