import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { runCli } from './cli';
import { printTable } from './markdown';

interface Options {
  dir: string;
  count: number;
  runs: number;
}

const KEYWORDS_A_CAPTION = 12;
const VOCABULARY = 997;

/** Times a whole `captionwalk edit --rename` process that changes every sidecar, beside `sed -i` on a copy. */
export async function rename({ dir, count, runs }: Options): Promise<void> {
  const scratch = mkdtempSync(join(dir, 'captionwalk-rename-'));
  const [ours, theirs, store] = ['ours', 'sed', 'store'].map((name) => join(scratch, name));
  const sidecars = Array.from({ length: count }, (_, index) => `${index}.txt`);
  const options = ['--store', store, '--preset', 'offline'];
  try {
    for (const folder of [ours, theirs]) await layOut(folder, count);
    runCli(['index', ours, ...options]);
    const rows = Array.from({ length: runs }, (_, run) => {
      const [from, to] = run % 2 === 0 ? ['fox', 'vixen'] : ['vixen', 'fox'];
      return {
        run: run + 1,
        sed: seconds(() => execFileSync('sed', ['-i', `s/${from}/${to}/`, ...sidecars], { cwd: theirs })),
        ours: seconds(() => runCli(['edit', ours, '--rename', `${from}=${to}`, ...options])),
        differing: sidecars.filter(
          (name) => !readFileSync(join(ours, name)).equals(readFileSync(join(theirs, name))),
        ),
      };
    });
    const wrong = rows.flatMap(({ differing }) => differing);
    if (wrong.length > 0) throw new Error(`${wrong[0]} is not what sed made of it.`);
    printTable(
      `Renaming a keyword in ${count} sidecars, in ${dir}`,
      [
        { heading: 'Run', align: 'right', cell: (row) => row.run },
        { heading: 'Captionwalk, s', align: 'right', cell: (row) => row.ours.toFixed(2) },
        { heading: 'sed -i, s', align: 'right', cell: (row) => row.sed.toFixed(2) },
        { heading: 'Our time', align: 'right', cell: (row) => `${(row.ours / row.sed).toFixed(1)}x` },
      ],
      rows,
    );
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

/** An edit never looks at a picture, so one serves for all, and indexing is quick. */
async function layOut(folder: string, count: number): Promise<void> {
  const picture = await sharp({ create: { width: 32, height: 32, channels: 3, background: 'teal' } })
    .jpeg()
    .toBuffer();
  mkdirSync(folder);
  for (let index = 0; index < count; index++) {
    const keywords = Array.from({ length: KEYWORDS_A_CAPTION }, (_, place) =>
      place === index % KEYWORDS_A_CAPTION
        ? 'fox'
        : `keyword ${(index + place * (1 + (index % 71))) % VOCABULARY}`,
    );
    writeFileSync(join(folder, `${index}.jpg`), picture);
    writeFileSync(join(folder, `${index}.txt`), `${keywords.join(', ')}\n`);
  }
}

/** Syncing first keeps one program from paying for the other's writes. */
function seconds(job: () => unknown): number {
  execFileSync('sync');
  const start = performance.now();
  job();
  return (performance.now() - start) / 1000;
}
