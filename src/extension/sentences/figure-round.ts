import { posix } from 'node:path';
import * as vscode from 'vscode';
import type { Figure, Purpose } from '../../protocol/sentences';
import { rewriteBuffer } from '../editing/buffers';
import type { EngineClient } from '../engine-clients';
import { readArticleModel } from '../settings';
import { PicturePane } from './picture-pane';
import { CANDIDATES, chooseProposal, editSentence } from './prompts';

export const NOUNS: Record<Purpose, string> = { alt: 'Alt text', caption: 'Caption' };

const PROMPTS: Record<Purpose, string> = {
  alt: 'Say what the picture shows, for someone who cannot see it. Leave it empty to skip.',
  caption: 'Say what the picture has to do with the text. Leave it empty to skip.',
};

/** A decorative picture lacks nothing. */
export const lacks = (figure: Figure, purpose: Purpose) => figure.alt !== '' && !figure[purpose];

/** Edits move a figure, so it is known by its picture, and by its place among the figures of that picture. */
interface WantedFigure {
  figure: Figure;
  twin: number;
  twins: number;
}

const twinsOf = (figures: Figure[], { image }: Figure) => figures.filter((other) => other.image === image);

/** Goes through figures of a document, which the user may edit meanwhile. */
export class FigureRound {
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
        const propose = () => this.collection.engine.describeFigure(this.path, found.index, options);
        const skippable = round.length > 1;
        const chosen = await chooseProposal({ collection: this.collection, title, propose, skippable });
        if (chosen === 'stop') return;
        if (chosen === 'skip') continue;
        const write = async (sentence: string) =>
          (await this.fill(wanted, purpose, sentence))
            ? undefined
            : `The document changed at ${image} meanwhile.`;
        const draft = chosen === 'none' ? '' : chosen.draft;
        if (!(await editSentence({ title, draft, prompt: PROMPTS[purpose], write }))) return;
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
