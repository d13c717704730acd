/** Our built programs, and the bundles that are too large to load before their first use. */
import { createRequire } from 'node:module';

/** Where a program is, whether this code runs from source or from a bundle. */
export const programPath = (name: string) => require.resolve(`#dist/${name}`);

const load = (name: string) => createRequire(programPath(name))(programPath(name));

export const documentParser = (): typeof import('../../captions/documents/index') => load('documents');
export const article = (): typeof import('../sentences/article') => load('article');
export const paperMethods = (): typeof import('../paper-methods') => load('paper-methods');
export const clipTokens = (): typeof import('../queries/clip-tokens') => load('clip-tokens');
