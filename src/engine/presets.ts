/** A preset is one choice of features and methods. To add one, add its name to `Preset` and its object here. */
import { memoised } from '../captions/grouping';
import type { FeatureConfig } from '../collection/feature-config';
import type { ModelId } from '../models/registry';
import type { EngineOptions, ModelLack, Preset } from '../protocol/engine';
import type { Meanings } from '../protocol/meanings';
import type { PreparedModel } from '../protocol/models';
import type { ArticleModel } from '../protocol/sentences';
import { search } from '../retrieval/search';
import type { Spreads } from '../suggest/ranking/embeddings';
import { learnedRanker } from '../suggest/ranking/learned-ranker';
import { type Method, priorFit, type Ranker, type RankerSettings } from '../suggest/ranking/method';
import { vectorsFor } from './imported/remembered';
import { dimensionsAt } from './imported/shards';
import { findModel } from './model';
import { paperMethods } from './process/programs';
import { checkShards, shardsAt } from './shards/shard-set';
import { starterWords } from './starter-words/index';

interface PresetDefinition {
  /** The models that describe its items, by their ids in the registry. */
  models: ModelId[];
  /** The model that gives pictures, clips and terms their meanings, after those. */
  meaningModel?: ModelId;
  /** The model that writes sentences from a picture. It is fetched only when one is first to be written. */
  writingModel?: ModelId;
  /** Its features where it has no model, or none that runs. */
  featureConfig: FeatureConfig;
  /** Whether vectors made elsewhere may replace its own. */
  takesVectors: boolean;
  /** These two are functions, so that a method's code is loaded only when it is used. */
  ranker(): Ranker;
  searcher(): typeof search;
  rankerSettings: RankerSettings;
  /** For a figure in an article: where its keywords come from, and the paper's model that writes its caption, if any. */
  captioner: { keywords: 'ranking' | 'topics'; model?: ArticleModel };
  /** Whether a borrowed sentence is offered only where the picture bears it out. */
  checksSentences: boolean;
}

const OFFLINE: PresetDefinition = {
  models: [],
  featureConfig: { features: 'offline', k: 10 },
  takesVectors: true,
  ranker: () => learnedRanker,
  rankerSettings: { restart: 0.8, tuned: true, neighbourWeights: 'ridge' },
  searcher: () => search,
  captioner: { keywords: 'ranking' },
  checksSentences: true,
};

const QUICK: PresetDefinition = { ...OFFLINE, models: ['dinov2-small'] };

export const PRESETS: Record<Preset, PresetDefinition> = {
  default: { ...QUICK, meaningModel: 'siglip2-base', writingModel: 'smolvlm-500m' },
  quick: QUICK,
  offline: OFFLINE,
  paper: {
    models: [],
    featureConfig: { features: 'paper', k: 3, regional: true, ignoresNames: true },
    takesVectors: false,
    ranker: () => paperMethods().paperRanker,
    rankerSettings: { ...OFFLINE.rankerSettings, tuned: false },
    searcher: () => (items, query, past) => paperMethods().paperSearch(items, query, past?.patterns),
    captioner: { keywords: 'topics', model: 'phrases' },
    checksSentences: false,
  },
};

/** A benchmark's changes to a preset. They are plain data, so they reach the analyst with the other options. */
export interface Experiment {
  featureConfig?: Partial<FeatureConfig>;
  rankerSettings?: Partial<RankerSettings>;
  withoutWritingModel?: boolean;
}

type PresetOptions = Pick<EngineOptions, 'preset'> & { experiment?: Experiment };

export function presetOf({ preset: name = 'default', experiment }: PresetOptions): PresetDefinition {
  // An unknown name is refused by `chooseFeatures`, once there is a session to report it.
  const preset = PRESETS[name] ?? OFFLINE;
  if (!experiment) return preset;
  return {
    ...preset,
    writingModel: experiment.withoutWritingModel ? undefined : preset.writingModel,
    featureConfig: { ...preset.featureConfig, ...experiment.featureConfig },
    rankerSettings: { ...preset.rankerSettings, ...experiment.rankerSettings },
  };
}

/** The models that index a folder under a preset, the small one first. */
export function modelsOf(options: PresetOptions): ModelId[] {
  const { models, meaningModel } = presetOf(options);
  return meaningModel ? [...models, meaningModel] : models;
}

/** The path of the imported vectors that replace the preset's features, if any do. Our own shards replace nothing. */
export function importedVectors(
  options: PresetOptions & Parameters<typeof vectorsFor>[0],
): string | undefined {
  if (shardsAt(options.vectors).length > 0) return undefined;
  if (presetOf(options).takesVectors) return vectorsFor(options);
  if (!options.vectors) return undefined;
  throw new Error(
    `The ${options.preset} preset needs its own region features, and cannot take imported vectors.`,
  );
}

export const featuresWithoutModel = (options: EngineOptions): FeatureConfig => ({
  ...presetOf(options).featureConfig,
  encoding: options.encoding,
});

export const featuresWith = (options: EngineOptions, model?: PreparedModel): FeatureConfig => ({
  ...featuresWithoutModel(options),
  ...(model && { features: 'model', model }),
});

const HOW_TO_FORGET =
  'The folder was indexed with them: "captionwalk index FOLDER --no-vectors" forgets that.';

/** Imported vectors come first, then the preset's model. If that does not run, `lack` says why. */
export async function chooseFeatures(
  options: EngineOptions,
): Promise<{ config: FeatureConfig; lack?: ModelLack }> {
  if (options.preset && !Object.hasOwn(PRESETS, options.preset))
    throw new Error(
      `There is no preset "${options.preset}". Choose from ${Object.keys(PRESETS).join(', ')}.`,
    );
  const [config, { models, meaningModel }] = [featuresWithoutModel(options), presetOf(options)];
  const path = importedVectors(options);
  if (path) {
    const dimensions = await dimensionsAt(path).catch(({ message }: Error) => {
      throw new Error(options.vectors ? message : `${message} ${HOW_TO_FORGET}`);
    });
    return { config: { ...config, features: 'imported', imported: { path, dimensions } } };
  }
  const found = models.length > 0 ? await findModel(models[0], options) : undefined;
  const hasShards = shardsAt(options.vectors).length > 0;
  if (found && found.state !== 'ready') {
    // The offline features would take the hours that the shards were to spare.
    const reason = found.state === 'absent' ? 'Download it first.' : found.message;
    if (hasShards) throw new Error(`The shards cannot be used without the picture model. ${reason}`);
    return { config, lack: found };
  }
  const own = featuresWith(options, found?.model);
  if (hasShards) checkShards(options, own, meaningModel && (await findModel(meaningModel, options)));
  return { config: own };
}

const commonnessOf = memoised((term: string) => starterWords().find(term)?.listed?.commonness ?? 1);

/** The method before any tuning. */
export function methodFor(
  options: EngineOptions,
  config: FeatureConfig,
  spreads: Spreads,
  meanings?: Meanings,
): Method {
  const { ranker, rankerSettings } = presetOf(options);
  const fit = priorFit(config.model || config.imported ? 'embeddings' : 'handMade', rankerSettings);
  return { ...rankerSettings, ranker: ranker(), fit, spreads, meanings, commonnessOf, lexicon: starterWords };
}
