/** The Suggest Keywords command, which shows the picker for one item after another. */

import { posix } from 'node:path';
import * as vscode from 'vscode';
import { listed } from '../../protocol/wording';
import { isCaption } from '../caption-files';
import { fileOf, isMarkdown } from '../caption-names';
import { activeFile, givenFiles } from '../command';
import { applyEdits } from '../editing/apply-edits';
import type { EngineClients } from '../engine-clients';
import { inform, warn } from '../notify';
import { sidecars } from '../on-demand';
import { hasPreview, showPanel } from '../panel/show-panel';
import { readSettings } from '../settings';
import type { KeywordTarget } from './keyword-choices';
import { KeywordPicker } from './keyword-picker';

/** Why a file is no item of its collection, and what would make it one. */
export function whyNoItem({ collection, path }: KeywordTarget): string {
  const { include, exclude } = readSettings(collection.root);
  const settings = 'the settings captionwalk.include and captionwalk.exclude';
  if (!isMarkdown(collection.uriOf(path))) return `${path} is not in the index. Check ${settings}.`;
  const cause = /^(?:read[-_ ]?me|licen[cs]e|change[-_ ]?log|contributing)\b/i.test(posix.basename(path))
    ? `${path} describes the folder, so it gets no tags.`
    : collection.status?.media.includes('document')
      ? `${path} does not count as a post. Give it front matter with a line “tags: []”, and save it.`
      : `There are no tags to suggest for ${path} yet. Among media files, pages count once two of them have “tags” in their front matter.`;
  return include.length + exclude.length > 0 ? `${cause} It may also be left out by ${settings}.` : cause;
}

interface PickerSubject extends KeywordTarget {
  file?: string;
  language?: string;
  /** Absent until the picker has been shown for the item. */
  keywords?: string[];
  accepted: boolean;
}

export async function suggestKeywords(collections: EngineClients, clicked: unknown, selection: unknown) {
  const uris = await itemsAmong(givenFiles(clicked ?? activeFile(), selection));
  if (uris.length === 0)
    return void inform('Open an item or its caption first, or right-click files in the Explorer.');
  const subjects = uris.map((uri): PickerSubject => {
    const collection = collections.open(uri);
    return { collection, path: collection.pathOf(uri), accepted: false };
  });
  await pickForEach(collections, subjects);
  await addKeywords(subjects.filter(({ accepted }) => accepted));
}

/** A README among selected pictures is a stray file, so documents count only by themselves. */
async function itemsAmong(uris: vscode.Uri[]): Promise<vscode.Uri[]> {
  const media = await mediaAmong(uris);
  return media.length > 0 ? media : uris.filter((uri) => uri.scheme === 'file' && isMarkdown(uri));
}

/** A caption stands for its media file, unless those are selected too. */
export async function mediaAmong(uris: vscode.Uri[]): Promise<vscode.Uri[]> {
  const files = uris.map(fileOf).filter(({ scheme }) => scheme === 'file');
  const media = files.filter(({ fsPath }) => sidecars().isMedia(fsPath));
  if (media.length > 0) return media;
  const captions = [];
  for (const uri of files) if (await isCaption(uri)) captions.push(uri);
  return captions;
}

/** Escape ends the round, and keeps what was accepted for earlier items. */
async function pickForEach(collections: EngineClients, subjects: PickerSubject[]): Promise<void> {
  for (let index = 0; index < subjects.length; ) {
    const subject = subjects[index];
    await reveal(subject.collection.uriOf(subject.path));
    const step = { index, count: subjects.length, ticked: subject.keywords };
    const { action, file, language, keywords } = await new KeywordPicker(collections, subject, step).run();
    if (action === 'stop') return;
    Object.assign(subject, { file, language, keywords, accepted: action !== 'back' });
    if (action === 'rest') return copyTo(subjects.slice(index + 1), keywords);
    index += action === 'back' ? -1 : 1;
  }
}

async function copyTo(subjects: PickerSubject[], keywords: string[]): Promise<void> {
  for (const subject of subjects) {
    const item = await subject.collection.engine.focus(subject.path);
    Object.assign(subject, { file: item?.file, language: item?.language });
    subject.keywords = [...new Set([...(subject.accepted ? (subject.keywords ?? []) : []), ...keywords])];
    subject.accepted = true;
  }
}

/** Keywords are hard to judge without the item. */
async function reveal(uri: vscode.Uri): Promise<void> {
  if (!sidecars().isMedia(uri.fsPath) && !isMarkdown(uri)) return;
  if (!hasPreview(uri)) await showPanel();
  if (activeFile()?.toString() === uri.toString()) return;
  await vscode.commands.executeCommand('vscode.open', uri, { preview: true, preserveFocus: true });
}

/** One batch for each collection, so that one Undo takes the round back. */
async function addKeywords(subjects: PickerSubject[]): Promise<void> {
  const [unknown, ...others] = subjects.filter(({ file }) => !file);
  if (unknown) {
    const rest = others.length > 0 ? ` Also skipped: ${listed(others.map(({ path }) => path))}.` : '';
    warn(whyNoItem(unknown) + rest);
  }
  for (const collection of new Set(subjects.map((subject) => subject.collection))) {
    const edits = subjects
      .filter((subject) => subject.collection === collection)
      .flatMap(({ file, language, keywords = [] }) =>
        file && keywords.length > 0 ? [{ files: [file], language, add: keywords }] : [],
      );
    if (edits.length > 0) await applyEdits(collection, edits);
  }
}
