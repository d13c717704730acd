import * as vscode from 'vscode';
import type { CaptionFiles } from '../caption-files';

/** The keyword under a cursor. Nothing if there is none, or the engine has failed. */
export async function keywordAt(
  captions: CaptionFiles,
  document: vscode.TextDocument,
  position: vscode.Position,
) {
  const place = await captions.placeOf(document, position);
  if (!place) return undefined;
  const { collection, path, text, offset } = place;
  const keyword = await collection.engine.keywordAt(path, text, offset).catch(() => undefined);
  if (!keyword) return undefined;
  const range = new vscode.Range(document.positionAt(keyword.start), document.positionAt(keyword.end));
  return { ...keyword, collection, range };
}
