/** The commands and quick fixes that write alt text and captions for a document's pictures. */

import * as vscode from 'vscode';
import type { Figure, Purpose } from '../../protocol/sentences';
import { counted } from '../../protocol/wording';
import { DOCUMENT_SELECTOR, isDocument } from '../caption-names';
import { activeFile, registerCommand } from '../command';
import type { EngineClients } from '../engine-clients';
import { inform, whileBusy } from '../notify';
import { FigureRound, lacks, NOUNS } from './figure-round';
import { picturesIn } from './picture-marks';

const TITLES: Record<Purpose, string> = { alt: 'Write Alt Text…', caption: 'Write a Caption…' };

/** Quick fixes for the picture on the cursor's line. They start nothing until one is taken. */
function registerPictureFixes(): vscode.Disposable {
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

export function registerDescribeDocument(collections: EngineClients): vscode.Disposable {
  async function open(uri: vscode.Uri) {
    const round = new FigureRound(collections.open(uri), await vscode.workspace.openTextDocument(uri));
    return { round, figures: await whileBusy('Finding the document’s pictures', () => round.figures()) };
  }

  return vscode.Disposable.from(
    registerPictureFixes(),
    registerCommand('captionwalk.describeDocument', async (clicked) => {
      const uri = clicked instanceof vscode.Uri ? clicked : activeFile();
      if (!uri || !isDocument(uri)) return void inform('Open a saved Markdown, MDX or HTML document first.');
      const { round, figures } = await open(uri);
      const purpose = await choosePurpose(figures);
      if (purpose) await round.run(figures, (figure) => lacks(figure, purpose), purpose);
    }),
    registerCommand('captionwalk.describeFigure', async (uri, offset, purpose) => {
      if (!(uri instanceof vscode.Uri) || typeof offset !== 'number') return;
      if (purpose !== 'alt' && purpose !== 'caption') return;
      const { round, figures } = await open(uri);
      const figure = figures.findLast(({ start, end }) => start <= offset && offset < end);
      if (figure) await round.run(figures, (other) => other === figure, purpose);
      else void inform('The document shows no picture here: this is code, a comment or plain text.');
    }),
  );
}

async function choosePurpose(figures: Figure[]): Promise<Purpose | undefined> {
  const rows = (['alt', 'caption'] as const).flatMap((purpose) => {
    const count = figures.filter((figure) => lacks(figure, purpose)).length;
    const description = `${counted(count, 'picture')} without`;
    return count > 0 ? [{ purpose, label: NOUNS[purpose], description }] : [];
  });
  if (rows.length > 0) {
    const options = { title: 'Describe Pictures in This Document', placeHolder: 'What to write' };
    return (await vscode.window.showQuickPick(rows, options))?.purpose;
  }
  void inform(
    figures.length > 0 ? 'No picture here lacks alt text or a caption.' : 'This document has no pictures.',
  );
  return undefined;
}
