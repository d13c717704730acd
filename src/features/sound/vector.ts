import { BANDS, type Frame } from './spectrogram';

const COEFFICIENTS = 13;
const PARTS = 3;
export const SOUND_LENGTH = 2 * COEFFICIENTS * PARTS;

/** Undefined for silence. */
export function soundVector(frames: Frame[]): Float32Array | undefined {
  const totals = frames.map(({ power }) => power.reduce((sum, value) => sum + value, 0));
  const peak = totals.reduce((most, total) => Math.max(most, total), 0);
  if (peak === 0) return undefined;
  const loud = frames.filter((_, i) => totals[i] > peak * 1e-4);
  const cepstra = loud.map(({ power }) => {
    const levels = power.map((value) => Math.log10(value / peak + 1e-7));
    return Array.from({ length: COEFFICIENTS }, (_, k) =>
      levels.reduce(
        (sum, level, b) => sum + (level * Math.cos((Math.PI * k * (b + 0.5)) / BANDS)) / BANDS,
        0,
      ),
    );
  });
  const vector: number[] = [];
  for (let part = 0; part < PARTS; part++) {
    const rows = cepstra.slice(
      Math.floor((part * loud.length) / PARTS),
      Math.ceil(((part + 1) * loud.length) / PARTS),
    );
    for (let k = 0; k < COEFFICIENTS; k++) {
      const mean = rows.reduce((sum, row) => sum + row[k], 0) / rows.length;
      const variance = rows.reduce((sum, row) => sum + (row[k] - mean) ** 2, 0) / rows.length;
      vector.push(mean * Math.sqrt(k + 1), Math.sqrt(variance * (k + 1)));
    }
  }
  return Float32Array.from(vector);
}
