import { decodePixels, pictureSize } from '../decode/index';
import { type Features, ModelError } from '../kinds';
import { type Grid, gridFor, PATCH } from './grid';
import { loadModel, type Model } from './session';
import { poolTokens } from './tokens';

let loaded: { path: string; model: Promise<Model> } | undefined;

export async function describeWithModel(bytes: Uint8Array, path?: string): Promise<Features> {
  if (path === undefined) throw new ModelError('No model was named');
  if (loaded?.path !== path) loaded = { path, model: loadModel(path) };
  const model = await loaded.model.catch((error) => {
    // The file may be mended before the next picture.
    loaded = undefined;
    throw error;
  });
  const { pixels, grid } = await readPatches(bytes);
  return poolTokens(await model(pixels, grid), grid);
}

export async function readPatches(
  bytes: Uint8Array,
  patches?: number,
): Promise<{ pixels: Uint8Array; grid: Grid }> {
  const grid = gridFor(await pictureSize(bytes), patches);
  return {
    pixels: await decodePixels(bytes, { width: grid.columns * PATCH, height: grid.rows * PATCH }),
    grid,
  };
}
