import { EXTENSIONS, hasExtension } from '../protocol/file-kinds';
import type { Format } from './format';
import { markdownFormat, plainDocumentFormat } from './front-matter/index';
import { jsonSidecarFormat, tableFormatOf } from './tables/index';
import { textFormat } from './text/format';
import { xmpFormat } from './xmp/index';

const SIDECAR_FORMATS: [string[], Format][] = [
  [EXTENSIONS.text, textFormat],
  [EXTENSIONS.xmp, xmpFormat],
  [EXTENSIONS.json, jsonSidecarFormat],
  [EXTENSIONS.markdown, markdownFormat],
];

/** The format that a file of this name would have. Only reading it tells whether it holds captions. */
export function formatOf(path: string, isSidecar: boolean): Format | undefined {
  if (!isSidecar) return tableFormatOf(path);
  return SIDECAR_FORMATS.find(([extensions]) => hasExtension(path, extensions))?.[1];
}

/** The format of a file whose part is known: a `.txt` may be a sidecar, a table or a document. */
export function formatFor({ path, kind }: { path: string; kind: string }): Format | undefined {
  const format = formatOf(path, kind !== 'table');
  return kind === 'document' && format === textFormat ? plainDocumentFormat : format;
}
