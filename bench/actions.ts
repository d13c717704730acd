import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { LabelledPicture } from '../scripts/demo-layout';
import { runFfmpeg } from '../src/features/ffmpeg/index';
import type { Preset } from '../src/protocol/engine';
import { accuracy, type RankedCase } from '../src/suggest/tuning/metrics';
import { printTable } from './markdown';
import { rankedCases } from './quality';
import type { SetOptions } from './sets';
import { layOutTrial, type Trial, withSettledEngine } from './trial';

/** The people held out in each trial. Validation leaves the test's people out altogether. */
const HELD_OUT = {
  test: [[6, 7, 8]],
  validation: [
    [0, 1],
    [2, 3],
    [4, 5],
  ],
};
const MAP_SIDE = 16;

interface Options extends Pick<SetOptions, 'split'> {
  data: string;
  preset: Preset;
}

/** Prints our accuracy on clips of people whom no caption covers, beside a motion map's. */
export async function actions({ data, preset, split }: Options): Promise<void> {
  const clips = readActions(data).filter(
    ({ person }) => split === 'test' || !HELD_OUT.test[0].includes(person),
  );
  const maps = new Map<string, Float32Array>();
  for (const { file, path } of clips) maps.set(file, await motionMap(path));

  const baseline: RankedCase[] = [];
  const ours: RankedCase[] = [];
  for (const people of HELD_OUT[split]) {
    const pictures = clips.map(
      (clip): LabelledPicture => ({ ...clip, split: people.includes(clip.person) ? 'test' : 'train' }),
    );
    const trial = layOutTrial({ name: 'actions', title: 'Actions', pictures });
    baseline.push(...nearestMaps(trial, maps));
    ours.push(
      ...(await withSettledEngine(trial, { preset }, (engine) => rankedCases(engine, trial.heldOut))),
    );
  }
  printTable(
    `Actions, ${split} split: ${ours.length} clips scored`,
    [
      { heading: 'Method', cell: ({ method }) => method },
      { heading: 'Accuracy', align: 'right', cell: ({ cases }) => accuracy(cases).toFixed(3) },
    ],
    [
      { method: 'Motion map, nearest neighbour', cases: baseline },
      { method: `Captionwalk, ${preset}`, cases: ours },
    ],
  );
}

function readActions(data: string) {
  const [, ...rows] = readFileSync(join(data, 'actions', 'labels.tsv'), 'utf8')
    .trim()
    .split(/\r?\n/);
  return rows.map((row) => {
    const [file, person, action] = row.split('\t');
    return { file, path: join(data, 'actions', 'clips', file), person: Number(person), keywords: [action] };
  });
}

/** How much each part of the frame changes over the clip, at unit length. */
async function motionMap(path: string): Promise<Float32Array> {
  const filters = `format=gray,tblend=all_mode=difference,scale=${MAP_SIDE}:${MAP_SIDE}:flags=area`;
  const output = ['-an', '-vf', filters, '-pix_fmt', 'gray', '-f', 'rawvideo'];
  const changes = await runFfmpeg(path, {}, { output, maxBytes: 1 << 24 });
  const map = new Float32Array(MAP_SIDE ** 2);
  for (const [at, change] of changes.entries()) map[at % map.length] += change;
  const length = Math.hypot(...map) || 1;
  return map.map((change) => change / length);
}

function nearestMaps({ captioned, heldOut }: Trial, maps: Map<string, Float32Array>): RankedCase[] {
  const mapOf = ({ file }: LabelledPicture) => maps.get(file) ?? new Float32Array();
  return heldOut.map((clip) => {
    const cosines = captioned.map((other) => mapOf(other).reduce((sum, x, i) => sum + x * mapOf(clip)[i], 0));
    return { truth: clip.keywords, ranked: captioned[cosines.indexOf(Math.max(...cosines))].keywords };
  });
}
