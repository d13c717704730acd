/** The commands and quick fixes that write alt text and captions for the pictures of a document or a site. */

import * as vscode from 'vscode';
import { type Finding, isAbout } from '../../protocol/audit';
import type { Figure, Purpose } from '../../protocol/sentences';
import { counted, messageOf } from '../../protocol/wording';
import { DOCUMENT_SELECTOR, isDocument } from '../caption-names';
import { activeFile, quickFix, registerCommand, registerQuickFixes } from '../command';
import type { EngineClient, EngineClients } from '../engine-clients';
import { type CollectionFolder, chooseWorkspaceFolder, folderFor } from '../folders/folder';
import { inform, warn, whileBusy } from '../notify';
import { faultyFigures } from './faulty-figures';
import { NOUNS, runRound, WantedFigure } from './figure-round';
import { picturesIn } from './picture-marks';

const TITLES: Record<Purpose, string> = { alt: 'Write Alt Text…', caption: 'Write a Caption…' };

/** Quick fixes for the picture on the cursor's line. They start nothing until one is taken. */
function registerPictureFixes(): vscode.Disposable {
  return registerQuickFixes(
    DOCUMENT_SELECTOR,
    (document, { start: cursor }, { triggerKind, diagnostics }) => {
      const text = document.getText();
      const line = document.lineAt(cursor).range;
      const within = (from: vscode.Position, to: vscode.Position) =>
        picturesIn(text, document.offsetAt(from), document.offsetAt(to));
      const picture = within(cursor, cursor).at(-1) ?? within(line.start, line.end).at(0);
      // Most pictures need no caption, so the lack of one lights no bulb.
      const isAsked = triggerKind === vscode.CodeActionTriggerKind.Invoke;
      const fixAt = (offset: number, purpose: Purpose) =>
        quickFix(TITLES[purpose], 'captionwalk.describeFigure', document.uri, offset, purpose);
      // Only the audit can tell a placeholder from alt text.
      const marked = diagnostics.find(({ code }) => code === 'alt text');
      const lacks = picture && (isAsked || picture.lacks.includes('alt')) ? picture.lacks : [];
      return [
        ...(marked
          ? [{ ...fixAt(document.offsetAt(marked.range.start), 'alt'), diagnostics: [marked] }]
          : []),
        ...lacks.flatMap((purpose) =>
          !picture || (marked && purpose === 'alt') ? [] : fixAt(picture.start, purpose),
        ),
      ];
    },
  );
}

/** A document as the editor has it, saved or not. */
async function openPage(collection: EngineClient, uri: vscode.Uri) {
  const document = await vscode.workspace.openTextDocument(uri);
  const [path, text] = [collection.pathOf(uri), document.getText()];
  const [figures, faulty] = await whileBusy('Finding the document’s pictures', () =>
    Promise.all([collection.engine.figures(path, text), faultyFigures(collection, path, text)]),
  );
  const lacking: Record<Purpose, Figure[]> = {
    alt: faulty.map(({ figure }) => figure),
    // A decorative picture lacks nothing.
    caption: figures.filter(({ alt, caption }) => alt !== '' && !caption),
  };
  const want = (chosen: Figure[], purpose: Purpose) =>
    chosen.map((figure) => new WantedFigure(collection, document, figures, figure, purpose));
  const describe = (chosen: Figure[], purpose: Purpose) =>
    runRound(collection, { figures: want(chosen, purpose).values(), count: chosen.length });
  return { figures, lacking, want, describe };
}

/** Resolves to whether the text was written, now or since the audit. */
export async function writeAltTextFor(collection: EngineClient, finding: Finding): Promise<boolean> {
  const { path = '', line = 0 } = finding;
  const { lacking, describe } = await openPage(collection, collection.uriOf(path));
  const [nearest] = lacking.alt
    .filter((figure) => isAbout(finding, figure))
    .sort((a, b) => Math.abs(a.line - line) - Math.abs(b.line - line));
  if (nearest) return (await describe([nearest], 'alt')) > 0;
  void inform(`This picture of ${path} needs alt text no longer.`);
  return true;
}

async function describeSite({ collection, directory }: CollectionFolder): Promise<void> {
  const findings = await whileBusy('Checking the pages’ alt text', () =>
    collection.engine.audit({ within: directory, kinds: ['alt text'] }),
  );
  let found = 0;
  async function* figures() {
    for (const path of [...new Set(findings.flatMap(({ path }) => path ?? []))].sort()) {
      const page = await openPage(collection, collection.uriOf(path)).catch((error) =>
        warn(`Passed over ${path}: ${messageOf(error)}`),
      );
      found += page?.lacking.alt.length ?? 0;
      if (page) yield* page.want(page.lacking.alt, 'alt');
    }
  }
  const written = await runRound(collection, { figures: figures(), count: findings.length });
  if (found === 0) void inform('No picture in this folder’s pages needs alt text.');
  else if (written > 0)
    void inform(`Wrote alt text for ${counted(written, 'picture')}. Save the pages to keep it.`);
}

export function registerDescribeDocument(collections: EngineClients): vscode.Disposable {
  return vscode.Disposable.from(
    registerPictureFixes(),
    registerCommand('captionwalk.describeDocument', async (clicked) => {
      const uri = clicked instanceof vscode.Uri ? clicked : activeFile();
      if (!uri || !isDocument(uri)) return void inform('Open a saved Markdown, MDX or HTML document first.');
      const { figures, lacking, describe } = await openPage(collections.open(uri), uri);
      const purpose = await choosePurpose(figures, lacking);
      if (purpose) await describe(lacking[purpose], purpose);
    }),
    registerCommand('captionwalk.writeAltText', async (clicked) => {
      // From the palette it is about the whole site, whichever page is open.
      const uri =
        clicked instanceof vscode.Uri ? clicked : await chooseWorkspaceFolder('Open a folder first.');
      const folder = uri && (await folderFor(collections, uri));
      if (folder) await describeSite(folder);
    }),
    registerCommand('captionwalk.describeFigure', async (uri, offset, purpose) => {
      if (!(uri instanceof vscode.Uri) || typeof offset !== 'number') return;
      if (purpose !== 'alt' && purpose !== 'caption') return;
      const { figures, describe } = await openPage(collections.open(uri), uri);
      const figure = figures.findLast(({ start, end }) => start <= offset && offset < end);
      if (figure) await describe([figure], purpose);
      else void inform('The document shows no picture here: this is code, a comment or plain text.');
    }),
  );
}

async function choosePurpose(
  figures: Figure[],
  lacking: Record<Purpose, Figure[]>,
): Promise<Purpose | undefined> {
  const rows = (['alt', 'caption'] as const).flatMap((purpose) => {
    const count = lacking[purpose].length;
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
