/** Sounds and clips of two parts each, captioned with the names of both. `a-b-new` has no caption. */
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderOf } from '../rig/folders';

export const PART_SECONDS = 3;
const RATE = 16_000;

const pairsOf = (names: string[]) =>
  names.flatMap((first) => names.filter((second) => second !== first).map((second) => [first, second]));

const wave = (hertz: number, time: number) => Math.sin(2 * Math.PI * hertz * time);
const VOICES = {
  hum: (time) => wave(110, time),
  whistle: (time) => wave(2400, time),
  beeps: (time) => (wave(4, time) > 0 ? wave(800, time) : 0),
  hiss: (time) => (wave(1234.567, time * time + time) * 43_758.5) % 1,
};

function wavOf(voices: string[], pitch: number): Buffer {
  const samples = Int16Array.from({ length: voices.length * PART_SECONDS * RATE }, (_, index) => {
    const time = index / RATE;
    return 12_000 * VOICES[voices[Math.floor(time / PART_SECONDS)]](time * pitch);
  });
  const header = Buffer.from('RIFF....WAVEfmt ....................data....');
  // The file's size, the format's size, mono PCM, samples and bytes a second, 16 bits, the samples' size.
  const fields = {
    4: 36 + samples.byteLength,
    16: 16,
    20: 0x1_0001,
    24: RATE,
    28: 2 * RATE,
    32: 0x10_0002,
    40: samples.byteLength,
  };
  for (const [offset, value] of Object.entries(fields)) header.writeUInt32LE(value, Number(offset));
  return Buffer.concat([header, Buffer.from(samples.buffer)]);
}

export function soundFolder(): string {
  const captioned = pairsOf(Object.keys(VOICES)).flatMap((pair, index) => [
    [`${pair.join('-')}.wav`, wavOf(pair, 1 + index / 200)],
    [`${pair.join('-')}.txt`, pair.join(', ')],
  ]);
  return folderOf({
    ...Object.fromEntries(captioned),
    'beeps-hiss-new.wav': wavOf(['beeps', 'hiss'], 0.99),
    'hum-whistle-new.wav': wavOf(['hum', 'whistle'], 0.98),
  });
}

const SCENES = {
  bars: ['smptebars=r=8', 220],
  counter: ['testsrc=r=8', 880],
  cells: ['life=r=8:seed=1:life_color=green', 1760],
  sky: ['color=r=8:c=skyblue', 3520],
};

function makeClip(path: string, scenes: string[], brightness: number): void {
  const parts = scenes.map((scene, index) => {
    const [source, hertz] = SCENES[scene];
    return `${source}:s=160x120,trim=duration=${PART_SECONDS}[v${index}];sine=${hertz}:d=${PART_SECONDS}[a${index}];`;
  });
  const graph = `${parts.join('')}[v0][a0][v1][a1]concat=v=1:a=1[v][a];[v]hue=b=${brightness},format=yuv420p[w]`;
  execFileSync('ffmpeg', ['-v', 'error', '-filter_complex', graph, '-map', '[w]', '-map', '[a]', path]);
}

export function clipFolder(): string {
  const folder = folderOf({});
  for (const [index, pair] of pairsOf(Object.keys(SCENES)).entries()) {
    makeClip(join(folder, `${pair.join('-')}.mp4`), pair, index / 20);
    writeFileSync(join(folder, `${pair.join('-')}.txt`), pair.join(', '));
  }
  makeClip(join(folder, 'bars-cells-new.mp4'), ['bars', 'cells'], -0.1);
  return folder;
}
