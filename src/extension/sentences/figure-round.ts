/** Goes through the figures of one or more documents, which the user may edit meanwhile. */

import { posix } from 'node:path';
import * as vscode from 'vscode';
import type { CallOptions } from '../../protocol/calls';
import type { Figure, Proposal, Purpose, WritingProgress } from '../../protocol/sentences';
import { rewriteBuffer } from '../editing/buffers';
import type { EngineClient } from '../engine-clients';
import { readArticleModel, readWritingWishes } from '../settings';
import { PicturePane } from './picture-pane';
import { editSentence } from './prompts';
import { CANDIDATES, chooseProposal } from './proposal-picker';

export const NOUNS: Record<Purpose, string> = { alt: 'Alt text', caption: 'Caption' };

const PROMPTS: Record<Purpose, string> = {
  alt: 'Say what the picture shows, for someone who cannot see it. Leave it empty to skip.',
  caption: 'Say what the picture has to do with the text. Leave it empty to skip.',
};

const LINK_PROMPT =
  'This picture is all that its link shows, so say where the link goes. Leave it empty to skip.';

type Asked = CallOptions & { typed?: string };

const twinsOf = (figures: Figure[], { image }: Figure) => figures.filter((other) => other.image === image);

/** Edits move a figure, so it is known by its picture, and by its place among the figures of that picture. */
export class WantedFigure {
  private readonly path: string;
  private readonly twin: number;
  private readonly twins: number;
  /** Candidates that were asked for before the user came to this figure. */
  private early?: { proposals: Promise<Proposal[]>; work: AbortController; told: WritingProgress[] };
  private onProgress: CallOptions['onProgress'];

  constructor(
    private readonly collection: EngineClient,
    readonly document: vscode.TextDocument,
    figures: Figure[],
    private readonly figure: Figure,
    readonly purpose: Purpose,
  ) {
    const twins = twinsOf(figures, figure);
    this.path = collection.pathOf(document.uri);
    this.twin = twins.findIndex(({ start }) => start === figure.start);
    this.twins = twins.length;
  }

  /** The figure in the text as it is now, unless it has gone or been described by hand. */
  async find() {
    const text = this.document.getText();
    const figures = await this.collection.engine.figures(this.path, text);
    const twins = twinsOf(figures, this.figure);
    const figure = twins.length === this.twins ? twins[this.twin] : undefined;
    if (!figure || figure[this.purpose] !== this.figure[this.purpose]) return undefined;
    return { text, figure, index: figures.indexOf(figure) };
  }

  prepare(): void {
    if (this.early) return;
    const [work, told] = [new AbortController(), [] as WritingProgress[]];
    const onProgress = (update: WritingProgress) =>
      this.onProgress ? this.onProgress(update) : told.push(update);
    this.early = { proposals: this.ask({ signal: work.signal, onProgress }), work, told };
    // A failure is shown when the user gets here.
    this.early.proposals.catch(() => {});
  }

  propose(asked: Asked): Promise<Proposal[]> {
    const { early } = this;
    if (!early || this.onProgress || asked.typed) return this.ask(asked);
    this.onProgress = asked.onProgress;
    for (const update of early.told) asked.onProgress?.(update);
    asked.signal?.addEventListener('abort', () => this.stop());
    return early.proposals;
  }

  stop(): void {
    this.early?.work.abort();
  }

  async fill(sentence: string): Promise<boolean> {
    const found = await this.find();
    if (!found) return false;
    const { text, index } = found;
    const change = await this.collection.engine.fillFigure(this.path, text, index, this.purpose, sentence);
    return rewriteBuffer(
      this.document,
      text,
      text.slice(0, change.start) + change.text + text.slice(change.end),
    );
  }

  private async ask(asked: Asked): Promise<Proposal[]> {
    const found = await this.find();
    if (!found) return [];
    const { purpose, document } = this;
    const wishes = purpose === 'alt' && readWritingWishes(document.uri);
    const options = { purpose, top: CANDIDATES, text: found.text, model: readArticleModel(document.uri) };
    return this.collection.engine.describeFigure(this.path, found.index, { ...options, ...wishes, ...asked });
  }
}

/** The figures are read one ahead of the user, so that a site's pages are opened only as they come up. */
interface FigureRound {
  figures: AsyncIterator<WantedFigure, void> | Iterator<WantedFigure, void>;
  count: number;
}

/** Resolves to how many texts were written. Escape ends the round, and keeps those of earlier pictures. */
export async function runRound(collection: EngineClient, { figures, count }: FigureRound): Promise<number> {
  const following = async () => (await figures.next()).value ?? undefined;
  let [wanted, next]: (WantedFigure | undefined)[] = [await following()];
  let pane: PicturePane | undefined;
  let column: vscode.ViewColumn | undefined;
  let written = 0;
  try {
    for (let step = 1; wanted; wanted = next, step++) {
      const [current, coming] = [wanted, await following()];
      next = coming;
      const { document, purpose } = current;
      const found = await current.find();
      if (!found) {
        current.stop();
        continue;
      }
      const { image, file, start, fault } = found.figure;
      const editor = await vscode.window.showTextDocument(document, { preview: false, viewColumn: column });
      column = editor.viewColumn;
      const position = document.positionAt(start);
      editor.selection = new vscode.Selection(position, position);
      editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenter);
      pane ??= new PicturePane(collection);
      await pane.show(image, file);

      const skippable = step > 1 || coming !== undefined;
      const progress = skippable ? ` (${step} of ${Math.max(step, count)})` : '';
      const title = `${NOUNS[purpose]} for ${posix.basename(image)}${progress}`;
      // The next is begun only after this one, since the two would share the processor.
      const propose = async (asked: Asked) => {
        const proposals = await current.propose(asked);
        coming?.prepare();
        return proposals;
      };
      const needsNoWriter = purpose === 'caption' || file === undefined;
      const chosen = await chooseProposal({ collection, title, pane, skippable, needsNoWriter, propose });
      current.stop();
      if (chosen === 'stop') break;
      if (chosen === 'skip') continue;
      const write = async (sentence: string) => {
        if (!(await current.fill(sentence))) return `The document changed at ${image} meanwhile.`;
        written++;
        return undefined;
      };
      const prompt = purpose === 'alt' && fault === 'unnamed link' ? LINK_PROMPT : PROMPTS[purpose];
      if (!(await editSentence({ title, draft: chosen.draft, prompt, pane, write }))) break;
    }
  } finally {
    next?.stop();
    pane?.dispose();
  }
  return written;
}
