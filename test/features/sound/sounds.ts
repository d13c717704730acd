import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { soundExtractor } from '../../../src/features/sound';

export const folder = mkdtempSync(join(tmpdir(), 'captionwalk-sound-'));
afterAll(() => rmSync(folder, { recursive: true }));

export const NO_FFMPEG = { ffmpeg: join(folder, 'no-ffmpeg') };

let saved = 0;
export function save(bytes) {
  const path = join(folder, `${saved++}.wav`);
  writeFileSync(path, bytes);
  return path;
}

export const describeWav = (bytes) => soundExtractor.describe(save(bytes), NO_FFMPEG);
export const distance = (a, b) => Math.hypot(...a.map((value, i) => value - b[i]));

// A sound is a function of time in seconds, so that it can be sampled at any rate.
export const silence = () => 0;
export const tone = (hertz) => (time) => 0.5 * Math.sin(2 * Math.PI * hertz * time);

/** A 130 Hz voice with one formant, swelling and fading over a quarter of a second. */
const vowel = (formant) => (time) => {
  let sum = 0;
  for (let hertz = 130; hertz < 3500; hertz += 130) {
    sum += tone(hertz)(time) / (1 + ((hertz - formant) / 300) ** 2);
  }
  return 0.25 * sum * Math.sin(4 * Math.PI * time);
};

/** One after another, each as `[seconds, sound]`. */
export function sequence(...parts) {
  const at = (time) => {
    let left = time;
    for (const [seconds, sound] of parts) {
      if (left < seconds) return sound(left);
      left -= seconds;
    }
    return 0;
  };
  return { at, seconds: parts.reduce((sum, [seconds]) => sum + seconds, 0) };
}

export const syllables = (...formants) => formants.map((formant) => [0.25, vowel(formant)]);

const integer = (bytes) => ({
  tag: 1,
  bytes,
  write: (data, value, at) => data.writeIntLE(Math.round(value * (2 ** (8 * bytes - 1) - 1)), at, bytes),
});

/** G.711: a sign, three bits of segment and four within it. */
function companded(magnitude, segment, shift) {
  return (segment << 4) | ((magnitude >> shift) & 15);
}

export const CODINGS = {
  u8: { tag: 1, bytes: 1, write: (data, value, at) => data.writeUInt8(128 + Math.round(127 * value), at) },
  s16: integer(2),
  s24: integer(3),
  s32: integer(4),
  f32: { tag: 3, bytes: 4, write: (data, value, at) => data.writeFloatLE(value, at) },
  f64: { tag: 3, bytes: 8, write: (data, value, at) => data.writeDoubleLE(value, at) },
  alaw: {
    tag: 6,
    bytes: 1,
    write(data, value, at) {
      const magnitude = Math.floor(Math.abs(value) * 4095);
      const segment = Math.max(0, 27 - Math.clz32(magnitude));
      data[at] = (companded(magnitude, segment, segment || 1) | (value < 0 ? 0 : 128)) ^ 0x55;
    },
  },
  ulaw: {
    tag: 7,
    bytes: 1,
    write(data, value, at) {
      const magnitude = Math.round(Math.abs(value) * 8158) + 33;
      const segment = 26 - Math.clz32(magnitude);
      data[at] = ~(companded(magnitude, segment, segment + 1) | (value < 0 ? 128 : 0));
    },
  },
};

export function chunk(name, body) {
  const head = Buffer.from(`${name}....`);
  head.writeUInt32LE(body.length, 4);
  return Buffer.concat([head, body, Buffer.alloc(body.length % 2)]);
}

export function wav({ at, seconds }, options = {}) {
  const { rate = 16000, channels = 1, coding = 's16', gain = 1, extensible = false } = options;
  const { before = [], after = [] } = options;
  const { tag, bytes, write } = CODINGS[coding];
  const block = channels * bytes;
  const data = Buffer.alloc(Math.round(seconds * rate) * block);
  for (let i = 0; i * block < data.length; i++) {
    const value = gain * at(i / rate);
    for (let channel = 0; channel < channels; channel++) write(data, value, i * block + channel * bytes);
  }
  const format = Buffer.alloc(extensible ? 40 : 16);
  format.writeUInt16LE(extensible ? 0xfffe : tag, 0);
  format.writeUInt16LE(channels, 2);
  format.writeUInt32LE(rate, 4);
  format.writeUInt32LE(rate * block, 8);
  format.writeUInt16LE(block, 12);
  format.writeUInt16LE(8 * bytes, 14);
  if (extensible) {
    format.writeUInt16LE(22, 16);
    format.writeUInt16LE(tag, 24);
  }
  const chunks = [chunk('fmt ', format), ...before, chunk('data', data), ...after];
  return chunk('RIFF', Buffer.concat([Buffer.from('WAVE'), ...chunks]));
}
