import * as vscode from 'vscode';
import { mediumOf } from '../../protocol/file-kinds';
import { previewThenApply } from '../batch/preview-then-apply';
import { renaming } from '../batch/steps';
import type { CaptionFiles } from '../caption-files';
import type { EngineClient } from '../engine-clients';
import { showFailure } from '../notify';
import { keywordAt } from './keyword-at';

export function keywordRename(captions: CaptionFiles): vscode.RenameProvider {
  return {
    async prepareRename(document, position) {
      const keyword = await keywordAt(captions, document, position);
      if (!keyword) throw new Error('There is no keyword here to rename.');
      return { range: keyword.range, placeholder: keyword.term };
    },

    async provideRenameEdits(document, position, name) {
      const keyword = await keywordAt(captions, document, position);
      if (!keyword) return undefined;
      const { collection, file, term, language } = keyword;
      const { title, edit } = renaming([term], name.trim());
      const files = await itemsBeside(collection, file);
      // The editor would open every file to apply an edit, and keeps no journal: the engine writes instead.
      previewThenApply(collection, title, { edits: [{ ...edit, files, language }] }).catch(showFailure);
      return new vscode.WorkspaceEdit();
    },
  };
}

/** The items that share a vocabulary with `file`. Documents have their own, as has a separate folder. */
async function itemsBeside({ engine }: EngineClient, file: string): Promise<string[]> {
  const tops = (await engine.rules())
    .filter(({ separate }) => separate)
    .map(({ directory }) => `${directory}/`)
    .sort((a, b) => b.length - a.length);
  const topOf = (item: string) => tops.find((top) => item.startsWith(top));
  const isDocument = (item: string) => mediumOf(item) === 'document';
  const top = topOf(file);
  return (await engine.select({})).filter(
    (item) => topOf(item) === top && isDocument(item) === isDocument(file),
  );
}
