import { join } from 'node:path';
import type { Document, DocumentFigure } from '../../captions/documents/document';
import { isDocument, MAX_DOCUMENT_SIZE } from '../../captions/documents/kinds';
import type { Documents } from '../../protocol/sentences';
import { itemAt } from '../../scan/documents/appearances';
import { readText, reasonOf } from '../../scan/files';
import { documentParser } from '../process/programs';
import type { QueryContext } from '../query-context';

/** A figure's `file` is its item, unless the picture is remote or missing. */
export type LinkedDocument = Omit<Document, 'figures'> & { figures: (DocumentFigure & { file?: string })[] };

/** An editor asks several things of one text in a row. */
let latest: { path: string; text: string; document: Document } | undefined;

function savedText({ options }: QueryContext, path: string): string {
  try {
    return readText(join(options.folder, path), MAX_DOCUMENT_SIZE);
  } catch (error) {
    throw new Error(`${path}: ${reasonOf(error)}`);
  }
}

function checkIsDocument(path: string): void {
  if (!isDocument(path)) throw new Error(`${path} is not a Markdown, MDX or HTML document.`);
}

/** `unsaved` stands in for the saved document. */
export function documentAt(context: QueryContext, path: string, unsaved?: string): LinkedDocument {
  checkIsDocument(path);
  const text = unsaved ?? savedText(context, path);
  if (latest?.path !== path || latest.text !== text)
    latest = { path, text, document: documentParser().readDocument(path, text) };
  const { entries } = context.collections.items;
  const figures = latest.document.figures.map((figure) => ({
    ...figure,
    file: itemAt(entries, path, figure.image),
  }));
  return { ...latest.document, figures };
}

export function documentQueries(context: QueryContext): Documents {
  return {
    figures: async (path, text) =>
      documentAt(context, path, text).figures.map(({ block: _, mentionedIn: __, ...figure }) => figure),

    async fillFigure(path, ...request) {
      checkIsDocument(path);
      return documentParser().fillFigure(path, ...request);
    },
  };
}
