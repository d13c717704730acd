import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Preset } from '../src/protocol/engine';
import { runCli } from './cli';
import { readCorel5k } from './corel5k-data';
import { type LargeSet, layOutLargeSet } from './large-set';
import { printTable } from './markdown';
import { survey } from './process-survey';
import { cacheStandIns } from './stand-in-vectors';
import { STORE } from './trial';

interface EvalSpeedOptions {
  data: string;
  preset: Preset;
  store?: string;
  only?: string;
}

/** Four in five are captioned. */
const PROSE_ITEMS = 1250;

/** Each picture has one byte more, so that its stand-in vectors never reach a benchmark of quality. */
function layOutCorel5k(data: string): LargeSet {
  const folder = join(tmpdir(), 'captionwalk-eval-corel5k');
  const items = readCorel5k(data).map(({ file, path, split, keywords }, source) => {
    const target = join(folder, file);
    const captioned = split === 'train' && keywords.length > 0;
    if (!existsSync(target)) {
      mkdirSync(dirname(target), { recursive: true });
      if (captioned) writeFileSync(target.replace(/\w+$/, 'txt'), keywords.join(', '));
      writeFileSync(target, Buffer.concat([readFileSync(path), Buffer.of(0)]));
    }
    return { file, keywords, captioned, source };
  });
  return { folder, items };
}

/** The targets are in seconds of processor time. */
const SETS = {
  corel5k: { target: 7, layOut: layOutCorel5k },
  prose: { target: 15.7, layOut: (data: string) => layOutLargeSet(data, PROSE_ITEMS, 'prose') },
};

/** The time of `captionwalk eval`, with all of its processes, on folders that are indexed and tuned (Linux). */
export async function evalSpeed({ data, preset, store = STORE, only }: EvalSpeedOptions): Promise<void> {
  const rows = [];
  for (const [name, { target, layOut }] of Object.entries(SETS)) {
    if (only && only !== name) continue;
    const set = await layOut(data);
    if (preset === 'default' || preset === 'quick') await cacheStandIns(data, set, store);
    const args = [set.folder, '--preset', preset, '--store', store];
    runCli(['index', ...args]);
    const [start, used] = [performance.now(), survey('self').processor];
    const metrics = runCli<{ metric: string; ours: number }>(['eval', ...args]);
    const [seconds, processor] = [(performance.now() - start) / 1000, survey('self').processor - used];
    const figures = metrics.map(({ metric, ours }) => `${metric} ${ours.toFixed(3)}`).join(', ');
    rows.push({ name, seconds, processor, target, figures });
  }
  printTable(
    `eval with the ${preset} preset, whose models' vectors are stand-ins`,
    [
      { heading: 'Set', cell: ({ name }) => name },
      { heading: 'Seconds', align: 'right', cell: ({ seconds }) => seconds.toFixed(1) },
      { heading: 'Processor seconds', align: 'right', cell: ({ processor }) => processor.toFixed(1) },
      { heading: 'Target', align: 'right', cell: ({ target }) => target },
      { heading: 'Figures', cell: ({ figures }) => figures },
    ],
    rows,
  );
}
