import type { Layout } from '../collection/layout';
import type { EngineOptions, ModelLack } from '../protocol/engine';
import { type Method, startingFit } from '../suggest/method';
import type { Spreads } from '../suggest/views';
import { findModel } from './model';

const PAPER = { k: 3, restart: 0.8 };
const PICTURE_LINKS = 10;

export function layoutWithoutModel({ preset, method }: EngineOptions): Layout {
  return preset === 'paper'
    ? { features: 'paper', k: method?.k ?? PAPER.k }
    : { features: 'offline', k: PICTURE_LINKS };
}

/** The `default` preset takes the model if it is here and runs, and otherwise says why not. */
export async function chooseLayout(options: EngineOptions): Promise<{ layout: Layout; lack?: ModelLack }> {
  const layout = layoutWithoutModel(options);
  if ((options.preset ?? 'default') !== 'default') return { layout };
  const found = await findModel(options);
  if (found.state !== 'ready') return { layout, lack: found };
  return { layout: { ...layout, features: 'model', model: { path: found.path, id: found.id } } };
}

/** The method before any tuning. */
export function methodFor({ method }: EngineOptions, { features }: Layout, spreads: Spreads): Method {
  const without = method?.without ?? [];
  const fit = startingFit(features === 'model');
  if (without.includes('whitening')) fit.kernel.whitening = 0;
  if (without.includes('smoothing')) fit.kernel.smoothing = 0;
  return {
    published: features === 'paper',
    restart: method?.restart ?? PAPER.restart,
    fit,
    spreads,
    without,
  };
}
