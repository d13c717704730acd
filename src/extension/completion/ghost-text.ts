import * as vscode from 'vscode';
import { CAPTION_LANGUAGE, type CaptionFiles } from '../caption-files';
import { COMPLETION_SELECTOR, isPlainText } from '../caption-names';
import { completionsAt } from './keyword-list';

export function registerGhostText(captions: CaptionFiles): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.languages.registerInlineCompletionItemProvider(COMPLETION_SELECTOR, {
      async provideInlineCompletionItems(document, position, { selectedCompletionInfo: row }, cancellation) {
        // Tab would take the list's selected row, which is what was typed, and not the ghost text.
        if (row && row.text === document.getText(row.range)) return [];
        const answer = await completionsAt(captions, document, position, cancellation);
        if (!answer) return [];
        // Outside our language the list selects the row that ghost text shows, so Enter would replace a new keyword.
        if (!isPlainText(document.uri) && !answer.inSentence) return [];
        const ghost = answer.ghost ?? (isEmpty(document) ? answer.items.at(0)?.insert : undefined);
        return ghost ? [new vscode.InlineCompletionItem(ghost, new vscode.Range(position, position))] : [];
      },
    }),
    // The second offer rests on every picture, and not only on those looked at so far.
    captions.onDidShow(({ collection, uri }) =>
      collection.tell(async (engine) => {
        if (!(await offerFirstKeyword(uri)) || collection.status?.phase === 'ready') return;
        await engine.settled();
        await offerFirstKeyword(uri);
      }),
    ),
  );
}

const isEmpty = (document: vscode.TextDocument) => isPlainText(document.uri) && !document.getText().trim();

/** The editor asks for ghost text only after a key. Opening the list instead would take the focus. */
async function offerFirstKeyword(uri: vscode.Uri): Promise<boolean> {
  const document = vscode.window.activeTextEditor?.document;
  if (document?.uri.toString() !== uri.toString() || !isEmpty(document)) return false;
  const settings = vscode.workspace.getConfiguration('editor', { uri, languageId: CAPTION_LANGUAGE });
  if (!settings.get('inlineSuggest.enabled')) return false;
  await vscode.commands.executeCommand('editor.action.inlineSuggest.trigger');
  return true;
}
