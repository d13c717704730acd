import * as vscode from 'vscode';
import type { Purpose } from '../../protocol/sentences';
import { DOCUMENT_SELECTOR } from '../caption-names';
import { picturesIn } from './picture-marks';

const TITLES: Record<Purpose, string> = { alt: 'Write Alt Text…', caption: 'Write a Caption…' };

/** Quick fixes for the picture on the cursor's line. They start nothing until one is taken. */
export function registerPictureFixes(): vscode.Disposable {
  const { QuickFix } = vscode.CodeActionKind;
  const provider: vscode.CodeActionProvider = {
    provideCodeActions(document, { start: cursor }, { triggerKind }) {
      const text = document.getText();
      const line = document.lineAt(cursor).range;
      const within = (from: vscode.Position, to: vscode.Position) =>
        picturesIn(text, document.offsetAt(from), document.offsetAt(to));
      const picture = within(cursor, cursor).at(-1) ?? within(line.start, line.end).at(0);
      // Most pictures need no caption, so the lack of one lights no bulb.
      const isAsked = triggerKind === vscode.CodeActionTriggerKind.Invoke;
      if (!picture || !(isAsked || picture.lacks.includes('alt'))) return [];
      return picture.lacks.map((purpose) => {
        const action = new vscode.CodeAction(TITLES[purpose], QuickFix);
        const given = [document.uri, picture.start, purpose];
        action.command = { title: action.title, command: 'captionwalk.describeFigure', arguments: given };
        return action;
      });
    },
  };
  return vscode.languages.registerCodeActionsProvider(DOCUMENT_SELECTOR, provider, {
    providedCodeActionKinds: [QuickFix],
  });
}
