import type { FeatureConfig } from '../collection/feature-config';
import type { EngineOptions, ModelLack } from '../protocol/engine';
import { type Method, startingFit } from '../suggest/ranking/method';
import type { Spreads } from '../suggest/ranking/views';
import { vectorsFor } from './imported/remembered';
import { dimensionsAt } from './imported/shards';
import { findModel } from './model';

const PAPER = { k: 3, restart: 0.8 };
const PICTURE_LINKS = 10;
const HOW_TO_FORGET =
  'The folder was indexed with them: "captionwalk index FOLDER --no-vectors" forgets that.';

export function featuresWithoutModel({ preset, method }: EngineOptions): FeatureConfig {
  return preset === 'paper'
    ? { features: 'paper', k: method?.k ?? PAPER.k }
    : { features: 'offline', k: PICTURE_LINKS };
}

/** Imported vectors come first. Then the `default` preset takes the model if it runs, or else says why not. */
export async function chooseFeatures(
  options: EngineOptions,
): Promise<{ layout: FeatureConfig; lack?: ModelLack }> {
  const layout = featuresWithoutModel(options);
  const path = vectorsFor(options);
  if (path) {
    const dimensions = await dimensionsAt(path).catch(({ message }: Error) => {
      throw new Error(options.vectors ? message : `${message} ${HOW_TO_FORGET}`);
    });
    return { layout: { ...layout, features: 'imported', imported: { path, dimensions } } };
  }
  if ((options.preset ?? 'default') !== 'default') return { layout };
  const found = await findModel(options);
  if (found.state !== 'ready') return { layout, lack: found };
  return { layout: { ...layout, features: 'model', model: { path: found.path, id: found.id } } };
}

/** The method before any tuning. */
export function methodFor({ method }: EngineOptions, { features }: FeatureConfig, spreads: Spreads): Method {
  const without = method?.without ?? [];
  const fit = startingFit(features === 'model' || features === 'imported');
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
