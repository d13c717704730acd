import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { layOut } from '../scripts/demo-layout';
import { startEngine } from '../src/engine/process/thread';
import { readFlickr8k } from './flickr8k-data';
import { printTable } from './markdown';
import { checkModels, fetchModels } from './trial';

const RUNS = 3;
const POLL_MILLISECONDS = 20;

/** Times an editor's opening of a folder with no captions and no cache, up to the last picture's first keywords. */
export async function firstKeywords({ data }: { data: string }): Promise<void> {
  await fetchModels('default');
  const pictures = readFlickr8k(data).map(({ file, path }) => ({
    file,
    path,
    split: 'test' as const,
    keywords: [],
  }));
  const scratch = mkdtempSync(join(tmpdir(), 'captionwalk-first-'));
  const [folder, { file }] = [join(scratch, 'pictures'), pictures[pictures.length - 1]];
  const runs: { seconds: number; keywords: string[] }[] = [];
  try {
    layOut(folder, pictures);
    for (let run = 0; run < RUNS; run++) runs.push(await timeOpening(folder, join(scratch, `${run}`), file));
  } finally {
    rmSync(scratch, { recursive: true });
  }
  printTable(
    `The first keywords of one of ${pictures.length} unindexed pictures`,
    [
      { heading: 'Seconds', align: 'right', cell: ({ seconds }) => seconds.toFixed(1) },
      { heading: 'Keywords', cell: ({ keywords }) => keywords.join(', ') },
    ],
    runs,
  );
}

async function timeOpening(folder: string, store: string, file: string) {
  const start = performance.now();
  const engine = startEngine({ folder, store, background: true });
  try {
    await engine.focus(file);
    for (;;) {
      const keywords = (await engine.suggest(file, { top: 5 })).map(({ term }) => term);
      if (keywords.length > 0) return { seconds: (performance.now() - start) / 1000, keywords };
      checkModels(await engine.status());
      await setTimeout(POLL_MILLISECONDS);
    }
  } finally {
    await engine.close();
  }
}
