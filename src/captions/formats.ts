import { extname } from 'node:path';
import type { Format } from './format';
import { jsonSidecarFormat, tableFormatOf } from './tables/index';
import { textFormat } from './text-format';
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
    default:
      return undefined;
  }
}
