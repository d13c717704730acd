import * as vscode from 'vscode';
import { applyEdits } from '../apply-edits';
import type { Collections } from '../collections';
import { activeFile, registerCommand } from '../command';
import { inform, warn } from '../notify';
import { sidecars } from '../on-demand';
import { isCaption } from '../panel/caption-document';
import { hasPreview, showPanel } from '../panel/stand-in';
import { listed } from '../wording';
import type { Target } from './keyword-choices';
import { KeywordPicker } from './keyword-picker';

interface Picture extends Target {
  file?: string;
  /** Absent until the picture has had its turn. */
  keywords?: string[];
  accepted: boolean;
}

export function registerSuggestKeywords(collections: Collections): vscode.Disposable {
  // The Explorer passes the clicked file and the selection; a tab passes its file and something else.
  return registerCommand('captionwalk.suggestKeywords', async (clicked, selection) => {
    const given = Array.isArray(selection) && selection.length > 0 ? selection : [clicked ?? activeFile()];
    const uris = await picturesAmong(given.filter((uri) => uri instanceof vscode.Uri));
    if (uris.length === 0) {
      void inform('Open a picture or its caption first, or right-click pictures in the Explorer.');
      return;
    }
    const pictures = uris.map((uri): Picture => {
      const collection = collections.open(uri);
      return { collection, path: collection.pathOf(uri), accepted: false };
    });
    await pickInTurn(collections, pictures);
    await addKeywords(pictures.filter(({ accepted }) => accepted));
  });
}

/** A caption stands for its picture, unless pictures are selected too. */
export async function picturesAmong(uris: vscode.Uri[]): Promise<vscode.Uri[]> {
  const files = uris.filter(({ scheme }) => scheme === 'file');
  const pictures = files.filter(({ fsPath }) => sidecars().isMedia(fsPath));
  if (pictures.length > 0) return pictures;
  const captions = [];
  for (const uri of files) if (await isCaption(uri)) captions.push(uri);
  return captions;
}

/** Escape ends the round, and keeps what was accepted for earlier pictures. */
async function pickInTurn(collections: Collections, pictures: Picture[]): Promise<void> {
  for (let index = 0; index < pictures.length; ) {
    const picture = pictures[index];
    await reveal(picture.collection.uriOf(picture.path));
    const step = { index, count: pictures.length, ticked: picture.keywords };
    const { action, file, keywords } = await new KeywordPicker(collections, picture, step).run();
    if (action === 'stop') return;
    Object.assign(picture, { file, keywords, accepted: action !== 'back' });
    if (action === 'rest') return copyTo(pictures.slice(index + 1), keywords);
    index += action === 'back' ? -1 : 1;
  }
}

async function copyTo(pictures: Picture[], keywords: string[]): Promise<void> {
  for (const picture of pictures) {
    picture.file = (await picture.collection.engine.focus(picture.path))?.file;
    picture.keywords = [...new Set([...(picture.accepted ? (picture.keywords ?? []) : []), ...keywords])];
    picture.accepted = true;
  }
}

/** Keywords are hard to judge without the picture. */
async function reveal(uri: vscode.Uri): Promise<void> {
  if (!sidecars().isMedia(uri.fsPath)) return;
  if (!hasPreview(uri)) await showPanel();
  if (activeFile()?.toString() === uri.toString()) return;
  await vscode.commands.executeCommand('vscode.open', uri, { preview: true, preserveFocus: true });
}

/** One batch for each collection, so that one Undo takes the round back. */
async function addKeywords(pictures: Picture[]): Promise<void> {
  const unknown = pictures.filter(({ file }) => !file).map(({ path }) => path);
  if (unknown.length > 0) {
    warn(
      `Skipped ${listed(unknown)}: not in the index. Check the settings captionwalk.include and captionwalk.exclude.`,
    );
  }
  for (const collection of new Set(pictures.map((picture) => picture.collection))) {
    const edits = pictures
      .filter((picture) => picture.collection === collection)
      .flatMap(({ file, keywords = [] }) =>
        file && keywords.length > 0 ? [{ files: [file], add: keywords }] : [],
      );
    if (edits.length > 0) await applyEdits(collection, edits);
  }
}
