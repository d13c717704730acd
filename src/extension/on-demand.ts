/** The parts of the engine that run on this thread. They are large, so each is a bundle loaded at first use. */
import { createRequire } from 'node:module';

const load = createRequire(__filename);

export const sidecars = (): typeof import('../engine/sidecar-pairing') => load('#dist/sidecar');
export const library = (): typeof import('../engine/library') => load('#dist/library');
export const pictureModel = (): typeof import('../engine/model') => load('#dist/model-fetch');
