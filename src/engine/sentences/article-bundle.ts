import { createRequire } from 'node:module';
import { programPath } from '../process/child';

export function article(): typeof import('./article') {
  const path = programPath('article');
  return createRequire(path)(path);
}
