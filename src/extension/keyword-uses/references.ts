import * as vscode from 'vscode';
import { UnsavedFiles } from '../buffers';
import type { CaptionFiles } from '../caption-files';
import { keywordAt } from './keyword-at';

export function keywordReferences(captions: CaptionFiles): vscode.ReferenceProvider {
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
      return references.map(
        ({ path, line, start, end }) =>
          new vscode.Location(collection.uriOf(path), new vscode.Range(line, start, line, end)),
      );
    },
  };
}
