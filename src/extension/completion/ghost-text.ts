import * as vscode from 'vscode';
import { CAPTION_LANGUAGE, type CaptionFiles } from '../caption-files';
import { completionsAt } from './keyword-list';

export function registerGhostText(captions: CaptionFiles): vscode.Disposable {
  return vscode.languages.registerInlineCompletionItemProvider(
    { language: CAPTION_LANGUAGE, scheme: 'file' },
    {
      async provideInlineCompletionItems(document, position) {
        const ghost = (await completionsAt(captions, document, position))?.ghost;
        return ghost ? [new vscode.InlineCompletionItem(ghost, new vscode.Range(position, position))] : [];
      },
    },
  );
}
