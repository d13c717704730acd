import { createRequire } from 'node:module';
import { programPath } from '../process/child';

/** The parsers are large, and most folders have no document with a picture. */
export function documentParser(): typeof import('../../captions/documents/index') {
  const path = programPath('documents');
  return createRequire(path)(path);
}
