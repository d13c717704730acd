import { extname } from 'node:path';
import type { Format } from './format';
import { markdownFormat, plainDocumentFormat } from './front-matter/index';
import { jsonSidecarFormat, tableFormatOf } from './tables/index';
import { textFormat } from './text/format';
import { xmpFormat } from './xmp/index';

/** The format that a file of this name would have. Only reading it tells whether it holds captions. */
export function formatOf(path: string, isSidecar: boolean): Format | undefined {
  if (!isSidecar) return tableFormatOf(path);
  switch (extname(path).toLowerCase()) {
    case '.txt':
    case '.caption':
    case '.tags':
      return textFormat;
    case '.xmp':
      return xmpFormat;
    case '.json':
      return jsonSidecarFormat;
    case '.md':
    case '.markdown':
    case '.mdx':
      return markdownFormat;
    default:
      return undefined;
  }
}

/** The format of a file whose part is known: a `.txt` may be a sidecar, a table or a document. */
export function formatFor({ path, kind }: { path: string; kind: string }): Format | undefined {
  const format = formatOf(path, kind !== 'table');
  return kind === 'document' && format === textFormat ? plainDocumentFormat : format;
}
