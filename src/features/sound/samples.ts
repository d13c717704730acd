import type { Output } from '../ffmpeg/process';

/** In hertz: enough for the highest band. */
export const RATE = 16_000;
const BYTES = Float32Array.BYTES_PER_ELEMENT;

/** A track that starts late, or has gaps, is filled with silence to keep its times. */
export const toMono = (rate: number) =>
  `aresample=${rate}:async=1:first_pts=0,aformat=sample_fmts=s32:channel_layouts=mono`;

/** At most `length` samples of what the maps and filters give, as `samplesIn` reads them. */
export const samplesOutput = (options: string[], length: number): Output => ({
  options: [...options, '-f', 'f32le'],
  maxBytes: length * BYTES,
});

/** The opening of a stream, named as for `-map`, to be analysed. */
export const openingOutput = (stream: string, seconds: number): Output =>
  samplesOutput(['-map', stream, '-af', toMono(RATE)], seconds * RATE);

export const samplesIn = (bytes: Buffer) =>
  new Float32Array(new Uint8Array(bytes).buffer, 0, Math.floor(bytes.length / BYTES));
