/** The commands and quick fixes that write alt text and captions for a document's pictures. */

import { posix } from 'node:path';
import * as vscode from 'vscode';
import type { Figure, Purpose } from '../../protocol/sentences';
import { counted } from '../../protocol/wording';
import { DOCUMENT_SELECTOR, isDocument } from '../caption-names';
import { activeFile, quickFix, registerCommand, registerQuickFixes } from '../command';
import { rewriteBuffer } from '../editing/buffers';
import type { EngineClient, EngineClients } from '../engine-clients';
import { inform, whileBusy } from '../notify';
import { readArticleModel } from '../settings';
import { picturesIn } from './picture-marks';
import { PicturePane } from './picture-pane';
import { editSentence } from './prompts';
import { CANDIDATES, chooseProposal } from './proposal-picker';

const NOUNS: Record<Purpose, string> = { alt: 'Alt text', caption: 'Caption' };

const PROMPTS: Record<Purpose, string> = {
  alt: 'Say what the picture shows, for someone who cannot see it. Leave it empty to skip.',
  caption: 'Say what the picture has to do with the text. Leave it empty to skip.',
};

/** A decorative picture lacks nothing. */
const lacks = (figure: Figure, purpose: Purpose) => figure.alt !== '' && !figure[purpose];

/** Edits move a figure, so it is known by its picture, and by its place among the figures of that picture. */
interface WantedFigure {
  figure: Figure;
  twin: number;
  twins: number;
}

const twinsOf = (figures: Figure[], { image }: Figure) => figures.filter((other) => other.image === image);

/** Goes through figures of a document, which the user may edit meanwhile. */
class FigureRound {
  private readonly path: string;

  constructor(
    private readonly collection: EngineClient,
    private readonly document: vscode.TextDocument,
  ) {
    this.path = collection.pathOf(document.uri);
  }

  figures(text = this.document.getText()): Promise<Figure[]> {
    return this.collection.engine.figures(this.path, text);
  }

  /** Escape ends the round, and keeps what was written for earlier pictures. */
  async run(figures: Figure[], takes: (figure: Figure) => boolean, purpose: Purpose): Promise<void> {
    const round = figures.filter(takes).map((figure): WantedFigure => {
      const twins = twinsOf(figures, figure);
      return { figure, twin: twins.indexOf(figure), twins: twins.length };
    });
    const editor = await vscode.window.showTextDocument(this.document, { preview: false });
    const pane = new PicturePane(this.collection);
    try {
      for (const [step, wanted] of round.entries()) {
        const found = await this.find(wanted, purpose);
        if (!found) continue;
        const { image, file, start } = found.figure;
        const position = this.document.positionAt(start);
        editor.selection = new vscode.Selection(position, position);
        editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenter);
        await pane.show(image, file);

        const progress = round.length > 1 ? ` (${step + 1} of ${round.length})` : '';
        const title = `${NOUNS[purpose]} for ${posix.basename(image)}${progress}`;
        const model = readArticleModel(this.document.uri);
        const options = { purpose, top: CANDIDATES, text: found.text, model };
        const skippable = round.length > 1;
        const chosen = await chooseProposal({
          collection: this.collection,
          title,
          pane,
          skippable,
          propose: (asked) =>
            this.collection.engine.describeFigure(this.path, found.index, { ...options, ...asked }),
        });
        if (chosen === 'stop') return;
        if (chosen === 'skip') continue;
        const write = async (sentence: string) =>
          (await this.fill(wanted, purpose, sentence))
            ? undefined
            : `The document changed at ${image} meanwhile.`;
        const { draft } = chosen;
        if (!(await editSentence({ title, draft, prompt: PROMPTS[purpose], pane, write }))) return;
      }
    } finally {
      pane.dispose();
    }
  }

  /** The figure in the text as it is now, unless it has gone or been described by hand. */
  private async find(wanted: WantedFigure, purpose: Purpose) {
    const text = this.document.getText();
    const figures = await this.figures(text);
    const twins = twinsOf(figures, wanted.figure);
    const figure = twins.length === wanted.twins ? twins[wanted.twin] : undefined;
    if (!figure || figure[purpose] !== wanted.figure[purpose]) return undefined;
    return { text, figure, index: figures.indexOf(figure) };
  }

  private async fill(wanted: WantedFigure, purpose: Purpose, sentence: string): Promise<boolean> {
    const found = await this.find(wanted, purpose);
    if (!found) return false;
    const { text, index } = found;
    const change = await this.collection.engine.fillFigure(this.path, text, index, purpose, sentence);
    return rewriteBuffer(
      this.document,
      text,
      text.slice(0, change.start) + change.text + text.slice(change.end),
    );
  }
}

const TITLES: Record<Purpose, string> = { alt: 'Write Alt Text…', caption: 'Write a Caption…' };

/** Quick fixes for the picture on the cursor's line. They start nothing until one is taken. */
function registerPictureFixes(): vscode.Disposable {
  return registerQuickFixes(DOCUMENT_SELECTOR, (document, { start: cursor }, { triggerKind }) => {
    const text = document.getText();
    const line = document.lineAt(cursor).range;
    const within = (from: vscode.Position, to: vscode.Position) =>
      picturesIn(text, document.offsetAt(from), document.offsetAt(to));
    const picture = within(cursor, cursor).at(-1) ?? within(line.start, line.end).at(0);
    // Most pictures need no caption, so the lack of one lights no bulb.
    const isAsked = triggerKind === vscode.CodeActionTriggerKind.Invoke;
    if (!picture || !(isAsked || picture.lacks.includes('alt'))) return [];
    return picture.lacks.map((purpose) =>
      quickFix(TITLES[purpose], 'captionwalk.describeFigure', document.uri, picture.start, purpose),
    );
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
