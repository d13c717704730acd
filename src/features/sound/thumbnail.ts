import sharp from 'sharp';
import { sum } from '../../math/statistics';
import { BANDS, type SpectrumFrame } from './spectrogram';

/** The colours from silence to the loudest band. They are opaque, so they look the same in every theme. */
const RAMP = [
  [20, 18, 48],
  [62, 30, 112],
  [150, 44, 128],
  [230, 88, 88],
  [252, 168, 78],
  [254, 246, 190],
];
const WAVE_COLOUR = [150, 205, 255];
const DECIBELS = 55;
const ASPECT = 3 / 4;
/** The waveform's share of the height. */
const WAVE_SHARE = 0.22;

/** A spectrogram above its loudness. The excerpts of a long sound each fill the part that they stand for. */
export function drawSound(frames: SpectrumFrame[], size: number): Promise<Uint8Array> {
  const height = Math.max(1, Math.round(size * ASPECT));
  const spectrumHeight = Math.round(height * (1 - WAVE_SHARE));
  const columns = columnsOf(frames, size);
  const peak = Math.max(Number.MIN_VALUE, ...columns.map((column) => Math.max(...column)));
  const amplitudes = columns.map((column) => Math.sqrt(sum(column)));
  const loudest = Math.max(Number.MIN_VALUE, ...amplitudes);
  const reach = (height - spectrumHeight) / 2;

  const pixels = new Uint8Array(size * height * 3);
  columns.forEach((column, x) => {
    const levels = column.map((power) => Math.max(0, 1 + (10 * Math.log10(power / peak)) / DECIBELS));
    for (let y = 0; y < spectrumHeight; y++) {
      const level = interpolate((band) => levels[band], BANDS, 1 - (y + 0.5) / spectrumHeight);
      for (let c = 0; c < 3; c++) {
        pixels[(y * size + x) * 3 + c] = interpolate((stop) => RAMP[stop][c], RAMP.length, level);
      }
    }
    const extent = 0.75 + (0.8 * reach * amplitudes[x]) / loudest;
    for (let y = spectrumHeight; y < height; y++) {
      const cover = Math.min(1, Math.max(0, extent + 0.5 - Math.abs(y + 0.5 - spectrumHeight - reach)));
      for (let c = 0; c < 3; c++) {
        pixels[(y * size + x) * 3 + c] = RAMP[0][c] + cover * (WAVE_COLOUR[c] - RAMP[0][c]);
      }
    }
  });
  return sharp(pixels, { raw: { width: size, height, channels: 3 } })
    .webp({ quality: 85, smartSubsample: true })
    .toBuffer();
}

/** The mean power under each column of pixels, by a triangular filter. */
function columnsOf(frames: SpectrumFrame[], width: number): Float64Array[] {
  const step = frames.length / width;
  const radius = Math.max(1, step);
  return Array.from({ length: width }, (_, x) => {
    const centre = (x + 0.5) * step - 0.5;
    const column = new Float64Array(BANDS);
    const last = Math.min(frames.length - 1, centre + radius);
    let total = 0;
    for (let i = Math.max(0, Math.ceil(centre - radius)); i <= last; i++) {
      const weight = 1 - Math.abs(i - centre) / radius;
      for (let band = 0; band < BANDS; band++) column[band] += weight * frames[i].power[band];
      total += weight;
    }
    return column.map((power) => power / (total || 1));
  });
}

/** Between `count` evenly spaced values, at a share of the way from the first to the last. */
function interpolate(valueAt: (index: number) => number, count: number, share: number): number {
  const place = share * (count - 1);
  const below = Math.min(count - 2, Math.floor(place));
  return valueAt(below) + (place - below) * (valueAt(below + 1) - valueAt(below));
}
