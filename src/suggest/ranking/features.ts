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

export type FeatureSource = 'name' | 'text' | 'languages' | 'meaning';

interface RankerFeature {
  /** Its weight before tuning: for an item with no keywords yet, and for one with some. */
  prior: [number, number];
  /** What it needs in order to be other than 0. Where that is absent, it is not worked out. */
  source?: FeatureSource;
  value(term: TermEvidence): number;
}

const TYPICAL_FREQUENCY = 0.05;

/** A log with a floor added. Most terms have no evidence, so their value is worked out only once. */
function flooredLog(floor: number): (probability: number) => number {
  const least = Math.log(floor);
  return (probability) => (probability > 0 ? Math.log(probability + floor) : least);
}
const logVote = flooredLog(0.02);

/**
 * The same, but 0 without evidence. A large constant would be a second bias, which tuning could move far at little
 * cost, so that two captions of look-alikes would make every term seem certain.
 */
const logAbove = (floor: number) => (probability: number) =>
  probability > 0 ? Math.log1p(probability / floor) : 0;
const [logCooccurrence, logJoint] = [0.01, 0.005].map(logAbove);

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

/** How many other items have the term. */
const countOf = ({ frequency, captions }: TermEvidence) => frequency * (captions + 1);

/** A difference of cosines, at about the size of the other features, and as far as the term's prior is trusted. */
const trusted = ({ prior }: TermEvidence, difference: number) =>
  prior.trust * Math.max(-4, Math.min(4, 25 * difference));

/**
 * The inputs of the logistic model that gives a term its probability. The priors are one fit to training items of
 * Corel5k, Flickr8k, the demo and a set of logos, from 1 to 4,000 captions, with and without meanings. A third of the
 * draws were of look-alikes, as a folder's first captions often are. Those of names and texts are typical fits on
 * the demo, and those of translations were set by hand, on the demo in English and German.
 */
const FEATURES = {
  bias: { prior: [-0.72, -3.06], value: () => 1 },
  neighbours: { prior: [1.74, -0.19], value: (term) => term.neighbours },
  logNeighbours: { prior: [1.17, 0.83], value: (term) => logVote(term.neighbours) },
  unanimity: { prior: [0.93, 1.36], value: (term) => -Math.log(1 - term.neighbours + 0.05) },
  frequency: { prior: [0.47, 0.28], value: dampedFrequency },
  unexplained: { prior: [-1.84, -2.22], value: (term) => term.unexplained },
  unexplainedFrequency: { prior: [-2.32, -1.26], value: (term) => term.unexplained * term.frequency },
  distantFrequency: { prior: [-1.03, -1.78], value: (term) => (1 - term.nearest) * term.frequency },
  rareTerm: { prior: [-1.48, -1.87], value: (term) => term.novelty / countOf(term) },
  earlyVotes: { prior: [-0.5, -1.03], value: (term) => scarcityOf(term.captions) * logVote(term.neighbours) },
  trust: { prior: [0.54, 0.54], source: 'meaning', value: (term) => term.prior.trust },
  earlyTrust: {
    prior: [-0.81, -1.55],
    source: 'meaning',
    value: (term) => scarcityOf(term.captions) * term.prior.trust,
  },
  priorResidual: {
    prior: [0.71, 0.73],
    source: 'meaning',
    value: (term) => trusted(term, Math.max(0, term.prior.residual)),
  },
  priorAgainstHolders: {
    prior: [1.99, 2.01],
    source: 'meaning',
    value: (term) => trusted(term, term.prior.againstHolders),
  },
  priorAgainstBest: {
    prior: [0.55, 0.54],
    source: 'meaning',
    value: (term) => trusted(term, term.prior.againstBest),
  },
  earlyPrior: {
    prior: [2.68, 1.86],
    source: 'meaning',
    value: (term) => scarcityOf(term.captions) * trusted(term, term.prior.againstBest),
  },
  commonness: {
    prior: [0.63, 0.6],
    source: 'meaning',
    value: (term) => (term.prior.trust * term.prior.commonness) / Math.sqrt(countOf(term)),
  },
  folder: { prior: [0.3, 0.3], value: (term) => lift(term.folder, term.frequency) },
  nameWords: { prior: [0.3, 0.3], source: 'name', value: (term) => lift(term.nameWords, term.frequency) },
  inName: { prior: [2, 2], source: 'name', value: (term) => Number(term.inName) },
  similarTexts: {
    prior: [0.7, 0.7],
    source: 'text',
    value: (term) => lift(term.similarTexts, term.frequency),
  },
  inText: { prior: [1, 1], source: 'text', value: (term) => Number(term.inText) },
  cooccurrence: { prior: [0, 0.6], value: (term) => term.cooccurrence },
  logCooccurrence: { prior: [0, 0.1], value: (term) => logCooccurrence(term.cooccurrence) },
  logJoint: { prior: [0, 0.4], value: (term) => logJoint(term.joint) },
  translationCooccurrence: {
    prior: [1.5, 1.5],
    source: 'languages',
    value: (term) => term.translation.cooccurrence,
  },
  translationDice: { prior: [2.5, 2.5], source: 'languages', value: (term) => term.translation.dice },
  sameSpelling: {
    prior: [2, 2],
    source: 'languages',
    value: (term) => Number(term.translation.sameSpelling),
  },
} satisfies Record<string, RankerFeature>;

export type FeatureName = keyof typeof FEATURES;

export const FEATURE_NAMES = Object.keys(FEATURES) as FeatureName[];

/** Those that read a term's zero-shot prior. */
export const PRIOR_FEATURES = FEATURE_NAMES.filter(
  (name) => (FEATURES[name] as RankerFeature).source === 'meaning',
);

export const featuresWithout = (unused: FeatureName[] = []): RankerFeature[] =>
  FEATURE_NAMES.filter((name) => !unused.includes(name)).map((name) => FEATURES[name]);
