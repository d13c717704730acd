import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { programPath } from '../src/engine/process/programs';
import { spread } from '../src/math/index';
import type { Engine, Preset } from '../src/protocol/engine';
import { accuracy } from '../src/suggest/tuning/metrics';
import { type CaptionKind, type LargeItem, layOutLargeSet } from './large-set';
import { rankedCases } from './quality';
import { residentMegabytes } from './resident';
import { askEverything } from './scale-queries';
import { cacheStandIns } from './stand-in-vectors';
import { Stopwatch } from './stopwatch';
import { fetchModels, STORE } from './trial';

interface ScaleOptions {
  data: string;
  count: number;
  preset: Preset;
  captions: CaptionKind;
  store?: string;
  only?: 'completion';
}

const TYPED_ITEMS = 150;
const SAVED_ITEMS = 20;
const SCORED_ITEMS = 400;

/** The time of each query, the accuracy and the memory on a large set. The engine is the built one, as users have it. */
export async function scale(options: ScaleOptions): Promise<void> {
  const { data, count, preset, captions, store = STORE, only } = options;
  const { openEngine }: typeof import('../src/engine/library') = require(programPath('library'));
  const set = await layOutLargeSet(data, count, captions);
  const { folder, items } = set;
  const open = items.filter(({ captioned }) => !captioned);
  await fetchModels(preset);
  if (preset === 'default') await cacheStandIns(data, set, store);
  const ownMemory = process.memoryUsage.rss();
  const engine = openEngine({ folder, store, preset, background: true });
  try {
    const { terms, features } = await engine.settled();
    const watch = new Stopwatch();
    // Half of them have a saved caption, which the engine has to hide from itself.
    const typed = [...spread(open, TYPED_ITEMS / 2), ...spread(items.slice(1), TYPED_ITEMS / 2)];
    for (const item of typed) await type(engine, watch, item);
    const typing = residentMegabytes();
    if (!only) await askEverything(engine, watch, items);
    const asking = residentMegabytes();
    const scored = await rankedCases(engine, spread(open, SCORED_ITEMS));
    await save(engine, watch, folder, spread(open.slice(1), SAVED_ITEMS), !only);

    watch.print(`${count} items with ${terms} terms and the ${features} features, in ms`);
    console.log(`Accuracy on ${scored.length} uncaptioned items: ${accuracy(scored).toFixed(3)}`);
    console.log(
      `Resident memory of all processes: ${typing} MB after typing, ${asking} MB after every query. ` +
        `Of that, this program had ${Math.round(ownMemory / 1e6)} MB before it opened the folder.`,
    );
  } finally {
    await engine.close();
  }
}

/** Types each keyword until it is among the first three rows, and takes it from there. */
async function type(engine: Engine, watch: Stopwatch, { file, keywords }: LargeItem): Promise<void> {
  let text = '';
  for (const keyword of keywords) {
    for (let length = 0; length <= keyword.length; length++) {
      const calls = ['completion', ...(text === '' && length === 0 ? ['completion, first on an item'] : [])];
      const list = await watch.time(calls, () => engine.complete(file, text + keyword.slice(0, length)));
      if (list?.items.slice(0, 3).some(({ term }) => term === keyword)) break;
    }
    text += `${keyword}, `;
  }
}

/** Saves each caption with a new keyword, which the next item is then offered. The files are removed again. */
async function save(engine: Engine, watch: Stopwatch, folder: string, items: LargeItem[], asksMore: boolean) {
  const sidecars = items.slice(1).map(({ file }) => file.replace(/jpg$/, 'txt'));
  try {
    for (const [index, sidecar] of sidecars.entries()) {
      const fresh = `zq${index}zq`;
      const { file } = items[index];
      await watch.time(['saved caption to changed completion'], async () => {
        writeFileSync(join(folder, sidecar), [...items[index + 1].keywords, fresh].join(', '));
        await engine.refresh([sidecar]);
        const calls = ['completion', 'completion, first after a save'];
        const list = await watch.time(calls, () => engine.complete(file, fresh.slice(0, -1)));
        if (list?.items[0]?.term !== fresh)
          throw new Error(`The keyword saved in ${sidecar} was not offered.`);
      });
      if (!asksMore || index % 5 > 0) continue;
      await watch.time(['list after a save'], () => engine.list());
      await watch.time(['search after a save'], () => engine.search({ like: [file] }, { top: 20 }));
      await watch.time(['auditItem after a save'], () => engine.auditItem(sidecar));
    }
  } finally {
    for (const sidecar of sidecars) rmSync(join(folder, sidecar), { force: true });
  }
}
