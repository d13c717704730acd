import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { programPath } from '../src/engine/process/programs';
import type { Engine, EngineOptions } from '../src/protocol/engine';
import { stampOf } from '../src/scan/files';
import { CAPTION_STEP, fileOf, keywordsOf, layOutPictures, writeNpyShards } from './million-set';
import { writeEmbeddedShards } from './million-shards';
import { survey } from './process-survey';
import { Stopwatch } from './stopwatch';

const SURVEY_MILLISECONDS = 2000;
const ASKED_ITEMS = 100;

/** What each phase costs with imported vectors, cold and on reopening. A phase is printed as it ends. */
export async function million({ count, embedded }: { count: number; embedded?: boolean }): Promise<void> {
  const root = mkdtempSync(join(tmpdir(), 'captionwalk-million-'));
  const options = {
    folder: join(root, 'folder'),
    vectors: join(root, 'vectors'),
    store: join(root, 'store'),
  };
  const phases = phaseLog();
  try {
    phases.enter('making the files');
    layOutPictures(options.folder, count);
    if (embedded)
      await writeEmbeddedShards(options, count, (file) => stampOf(statSync(join(options.folder, file))));
    else writeNpyShards(options.vectors, count);
    await withEngine(options, phases.enter, async (engine) => {
      await engine.settled();
      phases.enter('queries');
      await ask(engine, count);
    });
    const reopening = (phase: string) => phases.enter(`reopened, ${phase}`);
    await withEngine(options, reopening, async (engine) => {
      const start = performance.now();
      await engine.suggest(fileOf(1));
      console.log(`First suggestion after reopening: ${((performance.now() - start) / 1000).toFixed(1)} s`);
      await engine.settled();
    });
    console.log(
      `The store takes ${execFileSync('du', ['-sh', options.store], { encoding: 'utf8' }).split('\t')[0]}.`,
    );
  } finally {
    phases.enter('done');
    rmSync(root, { recursive: true, force: true });
  }
}

/** The engine is the built one, as users have it. */
async function withEngine(
  options: EngineOptions,
  enter: (phase: string) => void,
  job: (engine: Engine) => Promise<void>,
): Promise<void> {
  const { openEngine }: typeof import('../src/engine/library') = require(programPath('library'));
  enter('scanning');
  const engine = openEngine(options, { status: ({ phase }) => phase !== 'ready' && enter(phase) });
  await job(engine).finally(engine.close);
}

async function ask(engine: Engine, count: number): Promise<void> {
  const watch = new Stopwatch();
  const step = CAPTION_STEP * Math.floor(count / CAPTION_STEP / ASKED_ITEMS);
  const items = Array.from({ length: ASKED_ITEMS }, (_, index) => index * step + 1);
  let right = 0;
  await watch.each('suggest', items, async (item) => {
    const keywords = keywordsOf(item, count);
    const suggested = await engine.suggest(fileOf(item), { top: keywords.length });
    if (keywords.every((keyword) => suggested.some(({ term }) => term === keyword))) right++;
  });
  await watch.each('completion', items, (item) => engine.complete(fileOf(item + 1), 'ki'));
  await watch.each('search', items.slice(0, 5), (item) =>
    engine.search({ like: [fileOf(item)] }, { top: 20 }),
  );
  await watch.each('list', items.slice(0, 3), () => engine.list());
  watch.print(`${count} items, in ms`);
  console.log(`${right} of ${items.length} uncaptioned items got both their keywords first.`);
}

/** Processor time and memory are of all our processes together. */
function phaseLog() {
  const now = () => ({ ...survey(String(process.pid)), seconds: performance.now() / 1000 });
  let current: ({ phase: string } & ReturnType<typeof now>) | undefined;
  setInterval(() => {
    if (current) current.megabytes = Math.max(current.megabytes, now().megabytes);
  }, SURVEY_MILLISECONDS).unref();
  return {
    enter(phase: string): void {
      if (phase === current?.phase) return;
      const end = now();
      if (current) {
        const [wall, processor] = [end.seconds - current.seconds, end.processor - current.processor];
        const peak = Math.round(Math.max(current.megabytes, end.megabytes));
        console.log(
          `${current.phase}: ${wall.toFixed(1)} s, ${processor.toFixed(1)} s of processor, ${peak} MB`,
        );
      }
      current = { ...end, phase };
    },
  };
}
