/** Caption Folder: asks what to write and how sure it must be, and hands over to keywords or sentences. */

import * as vscode from 'vscode';
import type { Item } from '../../protocol/engine';
import { isVisual } from '../../protocol/file-kinds';
import { SURE_ENOUGH_TO_WRITE } from '../../protocol/sentences';
import { counted } from '../../protocol/wording';
import { readPreTick } from '../settings';
import { captionWithKeywords } from './caption-keywords';
import { captionWithSentences } from './caption-sentences';
import { type BatchScope, itemsIn } from './scope';

interface CaptionKind extends vscode.QuickPickItem {
  /** Absent for keywords. For sentences, the items that get one though they have a caption. */
  named?: string[];
}

/** Enough captions to see how they are written. */
const SAMPLE = 500;

export async function captionFolder(scope: BatchScope): Promise<void> {
  const { collection, folderName } = scope;
  const title = `Caption the ${collection.noun}s with no caption in ${folderName ?? 'the selection'}`;
  const kind = await vscode.window.showQuickPick(kindsFor(scope), {
    title,
    placeHolder: 'What should be written?',
    ignoreFocusOut: true,
  });
  if (!kind) return;
  const least = await (kind.named
    ? askConfidence(title, 'caption', SURE_ENOUGH_TO_WRITE)
    : askConfidence(title, 'keyword', readPreTick(collection.root)));
  if (least === undefined) return;
  await (kind.named ? captionWithSentences(scope, least, kind.named) : captionWithKeywords(scope, least));
}

/** The kind that the captions around are of comes first. With none, that is sentences, if a model can see the items. */
async function kindsFor(scope: BatchScope): Promise<CaptionKind[]> {
  const { engine, noun } = scope.collection;
  const files = await itemsIn(scope);
  const examples = await examplesAround(scope);
  const prose = examples.filter(({ sentences }) => sentences.length > 0).length;
  const usual = examples.length > 0 ? 'like most captions here' : undefined;
  const prefersProse = usual ? 2 * prose >= examples.length : files.some(isVisual);
  const sentences = { label: 'Sentences', detail: 'A whole caption that says what it shows.', named: [] };
  const keywords = { label: 'Keywords', detail: 'The likely keywords, with commas between them.' };
  const [first, second] = prefersProse ? [sentences, keywords] : [keywords, sentences];
  const kinds: CaptionKind[] = [{ ...first, description: usual }, second];

  const paths = new Set(scope.paths);
  const chosen = await engine.items(files.filter((file) => paths.has(file)));
  const named = chosen
    .filter(({ text, medium }) => text !== '' && medium !== 'document')
    .map(({ file }) => file);
  if (named.length > 0) {
    kinds.push({
      label: `Sentences, also for ${counted(named.length, `selected ${noun}`)} with a caption`,
      detail: 'Your words stay. An unreviewed sentence that a model wrote is replaced.',
      named,
    });
  }
  return kinds;
}

/** Captions that people wrote, in the directory or else anywhere. */
async function examplesAround({ collection: { engine }, within }: BatchScope): Promise<Item[]> {
  const where = 'NOT uncaptioned AND NOT unreviewed';
  const near = await engine.select({ paths: [within], where }).catch(() => []);
  const files = near.length > 0 ? near : await engine.select({ where });
  const stride = Math.ceil(files.length / SAMPLE);
  return engine.items(files.filter((_, at) => at % stride === 0));
}

async function askConfidence(title: string, noun: string, usual: number): Promise<number | undefined> {
  const shareOf = (typed: string) => Number(typed.replace('%', '')) / 100;
  const typed = await vscode.window.showInputBox({
    title,
    prompt: `The least confidence that a ${noun} needs.`,
    value: `${Math.round(100 * usual)}%`,
    ignoreFocusOut: true,
    // 0.8 is more likely meant as 80% than as 0.8%.
    validateInput: (text) =>
      shareOf(text) >= 0.01 && shareOf(text) <= 1 ? undefined : 'Type a percentage from 1 to 100.',
  });
  return typed === undefined ? undefined : shareOf(typed);
}
