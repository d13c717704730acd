import type { TermPrior } from './term-priors';

/** What is known of one term for one item. Most are estimates of the term's probability. */
export interface TermEvidence {
  /** Among the captions of the other items. */
  frequency: number;
  /** By the vote of the nearest captioned items. */
  neighbours: number;
  /** Among the items of the same folder, those with words of the same name, and those with a similar text. */
  folder: number;
  nameWords: number;
  similarTexts: number;
  /** Whether the item's name, or its text, has the term's words. */
  inName: boolean;
  inText: boolean;
  /** Among the captions that have a keyword given, as the mean over those keywords. */
  cooccurrence: number;
  /** By the vote of the items that are both near and captioned with the keywords given. */
  joint: number;
  translation: TranslationEvidence;
  prior: TermPrior;
  /** The rest is the same for all terms. How many other items have a caption. */
  captions: number;
  /** The chance that a keyword is one that none of them has. */
  novelty: number;
  /** The weight that the neighbours leave to frequency, which is more the less like them the item is. */
  unexplained: number;
  /** The cosine of the nearest captioned item, by the senses alone. */
  nearest: number;
}

/** Of the keywords given in other languages than the term's, the best in each respect. */
export interface TranslationEvidence {
  cooccurrence: number;
  dice: number;
  sameSpelling: boolean;
}

const TYPICAL_FREQUENCY = 0.05;

/** A log with a floor added. */
const logVote = (probability: number) => Math.log(Math.max(0, probability) + 0.02);

/**
 * The same, but 0 without evidence. A large constant would be a second bias, which tuning could move far at little
 * cost, so that two captions of look-alikes would make every term seem certain.
 */
const logAbove = (floor: number, probability: number) =>
  probability > 0 ? Math.log1p(probability / floor) : 0;

/** The log of how much likelier an estimate makes a term than its frequency does. */
const lift = (estimate: number, frequency: number) =>
  estimate === frequency ? 0 : Math.log((Math.max(0, estimate) + 0.01) / (frequency + 0.01));

/** Frequency decides only where the neighbours say little, since a rare term on a look-alike is a good bet. */
function dampedFrequency({ frequency, neighbours }: TermEvidence): number {
  const doubt = 1 - Math.max(0, neighbours);
  return Math.log(frequency / TYPICAL_FREQUENCY) * doubt * doubt * doubt * doubt;
}

/** From 1 with no captions, through a half with four, toward 0. */
export const scarcityOf = (captions: number) => 4 / (captions + 4);

/** A difference of cosines, at about the size of the other features. */
const scaled = (difference: number) => Math.max(-4, Math.min(4, 25 * difference));

/**
 * The features of the logistic model that gives a term its probability, with their weights before tuning: for an item
 * with no keywords yet, and for one with some. They are one fit to training items of
 * Corel5k, Flickr8k, the demo and a set of logos, from 1 to 4,000 captions, with and without meanings. A third of the
 * draws were of look-alikes, as a folder's first captions often are. Those of names and texts are typical fits on
 * the demo, and those of translations were set by hand, on the demo in English and German.
 */
const FEATURES = {
  bias: [-0.72, -3.06],
  neighbours: [1.74, -0.19],
  logNeighbours: [1.17, 0.83],
  unanimity: [0.93, 1.36],
  frequency: [0.47, 0.28],
  unexplained: [-1.84, -2.22],
  unexplainedFrequency: [-2.32, -1.26],
  distantFrequency: [-1.03, -1.78],
  rareTerm: [-1.48, -1.87],
  earlyVotes: [-0.5, -1.03],
  trust: [0.54, 0.54],
  earlyTrust: [-0.81, -1.55],
  priorResidual: [0.71, 0.73],
  priorAgainstHolders: [1.99, 2.01],
  priorAgainstBest: [0.55, 0.54],
  earlyPrior: [2.68, 1.86],
  commonness: [0.63, 0.6],
  folder: [0.3, 0.3],
  nameWords: [0.3, 0.3],
  inName: [2, 2],
  similarTexts: [0.7, 0.7],
  inText: [1, 1],
  cooccurrence: [0, 0.6],
  logCooccurrence: [0, 0.1],
  logJoint: [0, 0.4],
  translationCooccurrence: [1.5, 1.5],
  translationDice: [2.5, 2.5],
  sameSpelling: [2, 2],
};

export type FeatureName = keyof typeof FEATURES;
export type FeatureWeights = Record<FeatureName, number>;

export const FEATURE_NAMES = Object.keys(FEATURES) as FeatureName[];

/** Those that read a term's zero-shot prior. */
export const PRIOR_FEATURES: FeatureName[] = [
  'trust',
  'earlyTrust',
  'priorResidual',
  'priorAgainstHolders',
  'priorAgainstBest',
  'earlyPrior',
  'commonness',
];

/** The part of a term's log-odds that stays the same while the user types. */
export function logOddsByItem(weights: FeatureWeights, term: TermEvidence): number {
  const { frequency, neighbours, unexplained, prior } = term;
  const scarcity = scarcityOf(term.captions);
  const others = frequency * (term.captions + 1);
  return (
    weights.bias +
    weights.neighbours * neighbours +
    (weights.logNeighbours + weights.earlyVotes * scarcity) * logVote(neighbours) -
    weights.unanimity * Math.log(1 - neighbours + 0.05) +
    weights.frequency * dampedFrequency(term) +
    (weights.unexplained + weights.unexplainedFrequency * frequency) * unexplained +
    weights.distantFrequency * (1 - term.nearest) * frequency +
    (weights.rareTerm * term.novelty) / others +
    prior.trust *
      (weights.trust +
        weights.earlyTrust * scarcity +
        weights.priorResidual * scaled(Math.max(0, prior.residual)) +
        weights.priorAgainstHolders * scaled(prior.againstHolders) +
        (weights.priorAgainstBest + weights.earlyPrior * scarcity) * scaled(prior.againstBest) +
        (weights.commonness * prior.commonness) / Math.sqrt(others)) +
    weights.folder * lift(term.folder, frequency) +
    weights.nameWords * lift(term.nameWords, frequency) +
    (term.inName ? weights.inName : 0) +
    weights.similarTexts * lift(term.similarTexts, frequency) +
    (term.inText ? weights.inText : 0)
  );
}

/** The part that the keywords given add. */
export function logOddsByKeywords(weights: FeatureWeights, term: TermEvidence): number {
  const { cooccurrence, translation } = term;
  return (
    weights.cooccurrence * cooccurrence +
    weights.logCooccurrence * logAbove(0.01, cooccurrence) +
    weights.logJoint * logAbove(0.005, term.joint) +
    weights.translationCooccurrence * translation.cooccurrence +
    weights.translationDice * translation.dice +
    (translation.sameSpelling ? weights.sameSpelling : 0)
  );
}

/** Weights by name, and 0 for a feature that is not among `names`. */
export function weightsOf(names: FeatureName[], values: number[]): FeatureWeights {
  // A copy has its original's shape, which keeps reading it quick.
  const weights = { ...NO_WEIGHTS };
  for (const [at, name] of names.entries()) weights[name] = values[at];
  return weights;
}

const NO_WEIGHTS = Object.fromEntries(FEATURE_NAMES.map((name) => [name, 0])) as FeatureWeights;

const FEATURE_LIST = FEATURE_NAMES.map((name) => {
  const alone = weightsOf([name], [1]);
  const value = (term: TermEvidence) => logOddsByItem(alone, term) + logOddsByKeywords(alone, term);
  return { name, prior: FEATURES[name], value };
});

/** The features in use. The log-odds are linear in the weights, so a feature's value is theirs with its weight alone. */
export const featuresWithout = (unused: FeatureName[] = []) =>
  FEATURE_LIST.filter(({ name }) => !unused.includes(name));
