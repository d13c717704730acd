import * as vscode from 'vscode';
import type { CaptionFiles } from '../caption-files';
import { KEYWORD_SELECTOR } from '../caption-names';
import type { EngineClients } from '../engine-clients';
import { keywordHover } from './hover';
import { keywordReferences } from './references';
import { keywordRename } from './rename';

/** These put items in the editor's menus, so they wait until a collection has started. */
export function registerKeywordUses(collections: EngineClients, captions: CaptionFiles): vscode.Disposable {
  let providers: vscode.Disposable | undefined;
  const started = collections.onDidChange(() => {
    providers ??= vscode.Disposable.from(
      vscode.languages.registerHoverProvider(KEYWORD_SELECTOR, keywordHover(captions)),
      vscode.languages.registerReferenceProvider(KEYWORD_SELECTOR, keywordReferences(captions)),
      vscode.languages.registerRenameProvider(KEYWORD_SELECTOR, keywordRename(captions)),
    );
  });
  return vscode.Disposable.from(started, { dispose: () => providers?.dispose() });
}
