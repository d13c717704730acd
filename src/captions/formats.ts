import { extname } from 'node:path';
import type { Format } from './format';
import { textFormat } from './text-format';

/** The format that a file of this name would have. Only reading it tells whether it holds captions. */
export function formatOf(path: string, isSidecar: boolean): Format | undefined {
  if (!isSidecar) return undefined;
  switch (extname(path).toLowerCase()) {
    case '.txt':
    case '.caption':
    case '.tags':
      return textFormat;
    default:
      return undefined;
  }
}
