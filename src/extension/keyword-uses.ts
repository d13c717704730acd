/** Hover, Find References and Rename for the keyword under the cursor. */

import * as vscode from 'vscode';
import { mediumOf } from '../protocol/file-kinds';
import { counted, quoted } from '../protocol/wording';
import { renaming } from './batch/edit-captions';
import { previewThenApply } from './batch/preview';
import type { CaptionFiles } from './caption-files';
import { KEYWORD_SELECTOR } from './caption-names';
import { UnsavedFiles } from './editing/buffers';
import type { EngineClient, EngineClients } from './engine-clients';
import { asLiteral, PICTURES, pictureRow } from './markup';
import { inform, showFailure } from './notify';

/** The keyword under a cursor. Nothing if there is none, or the engine has failed. */
async function keywordAt(captions: CaptionFiles, document: vscode.TextDocument, position: vscode.Position) {
  const place = await captions.placeOf(document, position);
  if (!place) return undefined;
  const { collection, path, text, offset } = place;
  const keyword = await collection.engine.keywordAt(path, text, offset).catch(() => undefined);
  if (!keyword) return undefined;
  const range = new vscode.Range(document.positionAt(keyword.start), document.positionAt(keyword.end));
  return { ...keyword, collection, range };
}

function keywordHover(captions: CaptionFiles): vscode.HoverProvider {
  return {
    async provideHover(document, position) {
      const keyword = await keywordAt(captions, document, position);
      if (!keyword) return undefined;
      const { collection, term, count, category, file, range } = keyword;
      const examples = count > 0 ? await collection.engine.examples(term, PICTURES, file) : [];
      const uses = count > 0 ? `on ${counted(count, collection.noun)}` : 'a new keyword';
      const heading = [term, ...(category ? [category] : [])].map(asLiteral).join(' · ');
      const markdown = `${heading} · ${uses}\n\n${await pictureRow(collection, examples)}`;
      return new vscode.Hover(new vscode.MarkdownString(markdown), range);
    },
  };
}

/** The editor sorts and sends all references in one go, which holds up every extension. */
const MOST_REFERENCES = 1000;

function keywordReferences(captions: CaptionFiles): vscode.ReferenceProvider {
  return {
    async provideReferences(document, position) {
      const keyword = await keywordAt(captions, document, position);
      if (!keyword) return undefined;
      const { collection, term, language } = keyword;
      const references = await collection.engine.references(
        term,
        new UnsavedFiles(collection).texts,
        language,
      );
      if (references.length > MOST_REFERENCES) {
        void inform(
          `${quoted(term)} has ${counted(references.length, 'use')}, of which the first ${MOST_REFERENCES.toLocaleString('en')} are listed. The gallery's filter finds them all.`,
        );
      }
      return references
        .slice(0, MOST_REFERENCES)
        .map(
          ({ path, line, start, end }) =>
            new vscode.Location(collection.uriOf(path), new vscode.Range(line, start, line, end)),
        );
    },
  };
}

function keywordRename(captions: CaptionFiles): vscode.RenameProvider {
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

export function registerKeywordUses(collections: EngineClients, captions: CaptionFiles): vscode.Disposable {
  return collections.onceStarted(() =>
    vscode.Disposable.from(
      vscode.languages.registerHoverProvider(KEYWORD_SELECTOR, keywordHover(captions)),
      vscode.languages.registerReferenceProvider(KEYWORD_SELECTOR, keywordReferences(captions)),
      vscode.languages.registerRenameProvider(KEYWORD_SELECTOR, keywordRename(captions)),
    ),
  );
}
