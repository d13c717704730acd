/** What is known of one term for one item. Apart from the flags, each is an estimate of the term's probability. */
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
}

/** Of the keywords given in other languages than the term's, the best in each respect. */
export interface TranslationEvidence {
  cooccurrence: number;
  dice: number;
  sameSpelling: boolean;
}

export type FeatureSource = 'name' | 'text' | 'languages';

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
const [logVote, logCooccurrence, logJoint] = [0.02, 0.01, 0.005].map(flooredLog);

/** The log of how much likelier an estimate makes a term than its frequency does. */
const lift = (estimate: number, frequency: number) =>
  estimate === frequency ? 0 : Math.log((Math.max(0, estimate) + 0.01) / (frequency + 0.01));

/** Frequency decides only where the neighbours say little, since a rare term on a look-alike is a good bet. */
function dampedFrequency({ frequency, neighbours }: TermEvidence): number {
  const doubt = 1 - Math.max(0, neighbours);
  return Math.log(frequency / TYPICAL_FREQUENCY) * doubt * doubt * doubt * doubt;
}

/**
 * The inputs of the logistic model that gives a term its probability. The priors are typical fits on Corel5k's
 * training items and the demo's. Those of translations were set by hand, on the demo in English and German.
 */
const FEATURES = {
  bias: { prior: [0.1, -0.3], value: () => 1 },
  neighbours: { prior: [1.8, 1.8], value: (term) => term.neighbours },
  logNeighbours: { prior: [1.7, 0.8], value: (term) => logVote(term.neighbours) },
  unanimity: { prior: [0.3, 0.3], value: (term) => -Math.log(1 - term.neighbours + 0.05) },
  frequency: { prior: [0.2, 0.1], value: dampedFrequency },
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
  logJoint: { prior: [0, 0.6], value: (term) => logJoint(term.joint) },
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

export const featuresWithout = (unused: FeatureName[] = []): RankerFeature[] =>
  FEATURE_NAMES.filter((name) => !unused.includes(name)).map((name) => FEATURES[name]);
