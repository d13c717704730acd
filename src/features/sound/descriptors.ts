import { sumOfProducts } from '../../math/statistics';
import { change, type LevelRange, meanProduct, pairsOf, type Series } from './levels';

/** Half-cycles over the sound: about one for each phoneme of a word. */
const COSINES = 5;
/** In frames. */
const STEP = 3;

/**
 * How each series rises and falls from start to end: its cosine transform in time. Time advances by the weights of
 * the frames, so pauses and tempo have no effect.
 */
export function contours(centred: Series[], weights: Series): number[] {
  let passed = 0;
  const progress = weights.map((weight) => {
    passed += weight;
    return passed - weight / 2;
  });
  return Array.from({ length: COSINES }, (_, index) => {
    const cosine = progress.map((share, i) => weights[i] * Math.cos(Math.PI * (index + 1) * share));
    return centred.map((series) => sumOfProducts(series, cosine));
  }).flat();
}

/**
 * Which of each two series moves first: the signed area that their path sweeps (Lévy's area), as a root.
 * It changes sign when the sound is reversed, and needs no alignment in time.
 */
export function leads(centred: Series[], weights: Series): number[] {
  const paths = centred.map((series) => ({ series, slope: change(series, STEP) }));
  return pairsOf(paths).map(([a, b]) => {
    const area = meanProduct(a.series, b.slope, weights) - meanProduct(b.series, a.slope, weights);
    return Math.sign(area) * Math.sqrt(Math.abs(area));
  });
}

// Statistics that tell rain from fire wherever they are taken, after McDermott and Simoncelli, "Sound texture
// perception via statistics of the auditory periphery", 2011.

/** In frames: from a crackle to a swell. */
const SPANS = [1, 2, 4, 8, 16, 32];
const COUPLING_SPANS = [1, 4, 16];

/** Cepstral coefficients by octaves: from the spectrum's tilt to its harmonics. */
const DETAILS: LevelRange[] = [
  [1, 3],
  [3, 6],
  [6, 12],
  [12, 20],
  [20, 36],
];

/** In bels. Less than this is no change, and no shape. */
const LEAST_CHANGE = 0.01;
const LEAST_SHAPE = 0.003;

/** How much each envelope moves over each span. */
export function modulation(envelopes: Series[], weights: Series): number[] {
  return SPANS.flatMap((span) =>
    envelopes.map((envelope) =>
      Math.log1p(sumOfProducts(change(envelope, span).map(Math.abs), weights) / LEAST_CHANGE),
    ),
  );
}

/** The correlation of each two envelopes' movements. */
export function coupling(envelopes: Series[], weights: Series): number[] {
  const size = (series: Series) => Math.sqrt(meanProduct(series, series, weights)) + LEAST_CHANGE;
  return COUPLING_SPANS.flatMap((span) =>
    pairsOf(envelopes.map((envelope) => change(envelope, span))).map(
      ([a, b]) => meanProduct(a, b, weights) / (size(a) * size(b)),
    ),
  );
}

/** Spectral ripple: the log energy of the cepstrum in each octave of coefficients. */
export function ripple(cepstrum: Series[], weights: Series): number[] {
  return DETAILS.map(([from, to]) => {
    const energy = cepstrum
      .slice(from, to)
      .reduce((sum, series) => sum + meanProduct(series, series, weights), 0);
    return Math.log1p(energy / (to - from) / LEAST_SHAPE ** 2) / 2;
  });
}

/** Spectral flux: the ripple of the change in the cepstrum over each span. */
export function flux(cepstrum: Series[], weights: Series): number[] {
  return SPANS.flatMap((span) =>
    ripple(
      cepstrum.map((series) => change(series, span)),
      weights,
    ),
  );
}
