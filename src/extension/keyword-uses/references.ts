import * as vscode from 'vscode';
import { counted, quoted } from '../../protocol/wording';
import type { CaptionFiles } from '../caption-files';
import { UnsavedFiles } from '../editing/buffers';
import { inform } from '../notify';
import { keywordAt } from './keyword-at';

/** The editor sorts and sends all references in one go, which holds up every extension. */
const MOST_REFERENCES = 1000;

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
