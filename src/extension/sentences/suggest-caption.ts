/** The Suggest Caption command: a new sentence for one item, or the rest of the one at the cursor. */

import { posix } from 'node:path';
import * as vscode from 'vscode';
import type { Item } from '../../protocol/engine';
import { isVisual } from '../../protocol/file-kinds';
import { isFinished } from '../../protocol/wording';
import { fileOf, isPlainText } from '../caption-names';
import { activeFile, givenFiles } from '../command';
import { applyEdits } from '../editing/apply-edits';
import { withUnsavedText } from '../editing/buffers';
import type { EngineClient, EngineClients } from '../engine-clients';
import { mediaAmong, whyNoItem } from '../keywords/suggest-keywords';
import { inform } from '../notify';
import { sidecars } from '../on-demand';
import { readWritingWishes } from '../settings';
import { PicturePane } from './picture-pane';
import { editSentence, writeSentence } from './prompts';
import { CANDIDATES, chooseProposal } from './proposal-picker';

export async function suggestCaption(collections: EngineClients, clicked: unknown): Promise<void> {
  const [uri] = await mediaAmong(givenFiles(clicked ?? activeFile()));
  if (!uri) return void inform('Open a picture, sound or clip, or its caption, or right-click one.');
  const collection = collections.open(uri);
  const path = collection.pathOf(uri);
  const wishes = readWritingWishes(uri);
  const unfinished = await unfinishedSentence(collection, path);
  // An item that is not indexed yet takes a while to find, and the list does not wait for it.
  const found = collection.engine.focus(path).then((item) => {
    if (!item) throw new Error(whyNoItem({ collection, path }));
    return item;
  });
  const media = sidecars().isMedia(path) ? path : (await found).file;
  const title = `Caption for ${posix.basename(media)}`;
  const pane = new PicturePane(collection);
  found.then(
    ({ file }) => (isOnShow(collection.uriOf(file)) ? pane.showIfNeeded(file, file) : pane.show(file, file)),
    () => pane.dispose(),
  );
  try {
    const chosen = await chooseProposal({
      collection,
      title,
      pane,
      typed: unfinished?.typed,
      needsNoWriter: !isVisual(media),
      propose: async (options) =>
        collection.engine.describe((await found).file, CANDIDATES, { ...wishes, ...options }),
    });
    if (typeof chosen === 'string') return;
    const asked = { title, pane, draft: chosen.draft };
    // An emptied box asks for a sentence of its own. One that is continued is edited where it stands.
    if (unfinished && chosen.typed.trim())
      await writeSentence({ ...asked, write: (sentence) => finishSentence(unfinished, sentence) });
    else
      await editSentence({
        ...asked,
        prompt: 'Edit the sentence. It is added to the caption.',
        write: async (sentence) => addSentence(collection, await found, sentence),
      });
  } finally {
    pane.dispose();
  }
}

const isOnShow = (uri: vscode.Uri) =>
  vscode.window.tabGroups.all.some(
    ({ activeTab }) =>
      activeTab?.input instanceof vscode.TabInputCustom && activeTab.input.uri.toString() === uri.toString(),
  );

interface UnfinishedSentence {
  document: vscode.TextDocument;
  /** Its whole line, since the sentences before it tell the model what has been said. */
  typed: string;
}

/** A capital and a second word, with no comma, begin a sentence even where no caption has one yet. */
const OPENING = /^\p{Lu}[^,]* [^,]*$/u;

/** The sentence that the cursor is at the end of, if that is in the sidecar of the file `asked` about. */
async function unfinishedSentence(
  collection: EngineClient,
  asked: string,
): Promise<UnfinishedSentence | undefined> {
  const editor = vscode.window.activeTextEditor;
  if (!editor || !isPlainText(editor.document.uri)) return undefined;
  const { document, selection } = editor;
  const line = document.lineAt(selection.active).text;
  const typed = line.trimStart();
  if (!typed || isFinished(typed) || line.slice(selection.active.character).trim()) return undefined;
  const path = collection.pathOf(fileOf(document.uri));
  const place = await collection.engine
    .complete(path, document.getText(), document.offsetAt(selection.active))
    .catch(() => undefined);
  const isOwn = place && [path, place.file].includes(asked);
  return isOwn && (place.inSentence || OPENING.test(typed)) ? { document, typed } : undefined;
}

/** The line is looked for only now, since the document may have been edited while the list was open. */
async function finishSentence(
  { document: { uri }, typed }: UnfinishedSentence,
  sentence: string,
): Promise<string | undefined> {
  const editor = await vscode.window.showTextDocument(uri, { viewColumn: columnOf(uri) });
  const { document, selection } = editor;
  const lines = Array.from({ length: document.lineCount }, (_, index) => document.lineAt(index));
  const line = [document.lineAt(selection.active), ...lines].find(({ text }) => text.trim() === typed.trim());
  if (!line) return `${posix.basename(uri.path)} no longer has the line that this continues.`;
  const start = line.range.start.translate(0, line.firstNonWhitespaceCharacterIndex);
  if (!(await editor.edit((edit) => edit.replace(line.range.with({ start }), sentence))))
    return 'It was edited at the same moment.';
  const end = start.translate(0, sentence.length);
  editor.selection = new vscode.Selection(end, end);
  return undefined;
}

const columnOf = (uri: vscode.Uri) =>
  vscode.window.visibleTextEditors.find(({ document }) => document.uri.toString() === uri.toString())
    ?.viewColumn;

/** The caption is read only now, since it may have changed while the input was open. Resolves to any refusal. */
async function addSentence(
  collection: EngineClient,
  { file, language }: Item,
  sentence: string,
): Promise<string | undefined> {
  const [item] = await withUnsavedText(collection, await collection.engine.items([file]));
  const { sentences = [] } =
    (item.languages && language !== undefined ? item.languages[language] : item) ?? {};
  if (sentences.includes(sentence)) return void inform('The caption has this sentence already.');
  const edit = { files: [file], language, set: { sentences: [...sentences, sentence] } };
  const result = await applyEdits(collection, [edit]);
  return result ? result.refused.at(0)?.message : 'The question about where it goes was not answered.';
}
