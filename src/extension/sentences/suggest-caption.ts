import { posix } from 'node:path';
import * as vscode from 'vscode';
import type { Item } from '../../protocol/engine';
import { activeFile, givenFiles } from '../command';
import { applyEdits } from '../editing/apply-edits';
import { withUnsavedText } from '../editing/buffers';
import type { EngineClient, EngineClients } from '../engine-clients';
import { mediaAmong, whyNoItem } from '../keywords/suggest-keywords';
import { inform, warn, whileBusy } from '../notify';
import { CANDIDATES, chooseProposal, editSentence, PicturePane } from './prompts';

export async function suggestCaption(collections: EngineClients, clicked: unknown): Promise<void> {
  const [uri] = await mediaAmong(givenFiles(clicked ?? activeFile()));
  if (!uri) return void inform('Open a picture, sound or clip, or its caption, or right-click one.');
  const collection = collections.open(uri);
  const path = collection.pathOf(uri);
  const item = await whileBusy(`Looking at ${posix.basename(path)}`, () => collection.engine.focus(path));
  if (item) return writeSentence(collection, item);
  warn(whyNoItem({ collection, path }));
}

async function writeSentence(collection: EngineClient, { file, language }: Item): Promise<void> {
  const title = `Caption for ${posix.basename(file)}`;
  const isOnShow = activeFile()?.toString() === collection.uriOf(file).toString();
  const pane = isOnShow ? undefined : new PicturePane(collection);
  try {
    void pane?.show(file, file);
    const propose = () => collection.engine.describe(file, CANDIDATES);
    const chosen = await chooseProposal({ collection, title, propose });
    if (chosen === 'none') void offerKeywords(collection, file);
    if (typeof chosen === 'string') return;
    await editSentence({
      title,
      draft: chosen.draft,
      prompt: 'Edit the sentence. It is added to the caption.',
      write: (sentence) => addSentence(collection, file, sentence, language),
    });
  } finally {
    pane?.dispose();
  }
}

async function offerKeywords(collection: EngineClient, file: string): Promise<void> {
  const message = `This collection has no sentences to describe ${posix.basename(file)} with. Captions are suggested from those of similar ${collection.noun}s.`;
  if (await inform(message, 'Suggest Keywords'))
    await vscode.commands.executeCommand('captionwalk.suggestKeywords', collection.uriOf(file));
}

/** The caption is read only now, since it may have changed while the input was open. Resolves to any refusal. */
async function addSentence(
  collection: EngineClient,
  file: string,
  sentence: string,
  language?: string,
): Promise<string | undefined> {
  const [item] = await withUnsavedText(collection, await collection.engine.items([file]));
  const { sentences = [] } =
    (item.languages && language !== undefined ? item.languages[language] : item) ?? {};
  if (sentences.includes(sentence)) return void inform('The caption has this sentence already.');
  const edit = { files: [file], language, set: { sentences: [...sentences, sentence] } };
  const result = await applyEdits(collection, [edit]);
  return result ? result.refused.at(0)?.message : 'The question about where it goes was not answered.';
}
