import { change, dot, meanProduct, pairsOf, type Series } from './series';

/** Half-cycles over the sound: about one for each phoneme of a word. */
const COSINES = 5;
/** In frames. */
const STEP = 3;

/**
 * How each series rises and falls from start to end: its cosine transform in time. Time passes by the
 * weights, so pauses and tempo drop out.
 */
export function contours(centred: Series[], weights: Series): number[] {
  let passed = 0;
  const progress = weights.map((weight) => {
    passed += weight;
    return passed - weight / 2;
  });
  return Array.from({ length: COSINES }, (_, index) => {
    const cosine = progress.map((share, i) => weights[i] * Math.cos(Math.PI * (index + 1) * share));
    return centred.map((series) => dot(series, cosine));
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
