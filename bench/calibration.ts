import { meanOf } from './mean';
import { SUGGESTED, type SuggestedCase } from './quality';

/** Where each bin of confidence starts. One is centred on 0.9. */
export const BIN_STARTS = [0, 0.1, 0.3, 0.5, 0.7, 0.85, 0.95];

interface Bin {
  count: number;
  /** The mean confidence. */
  said: number;
  right: number;
}

/** Each picture counts its first ten suggestions: more for longer captions would favour the confidences. */
export function calibration(cases: SuggestedCase[]): Bin[] {
  const outcomes = cases.flatMap(({ truth, suggestions }) =>
    suggestions
      .slice(0, SUGGESTED)
      .map(({ term, confidence }) => ({ confidence, right: truth.includes(term) })),
  );
  return BIN_STARTS.map((start, bin) => {
    const end = BIN_STARTS[bin + 1] ?? Infinity;
    const within = outcomes.filter(({ confidence }) => confidence >= start && confidence < end);
    return {
      count: within.length,
      said: meanOf(within, ({ confidence }) => confidence),
      right: meanOf(within, ({ right }) => Number(right)),
    };
  });
}
