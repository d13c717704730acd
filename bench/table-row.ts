import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { differenceBetween } from '../src/captions/splice';
import { programPath } from '../src/engine/process/programs';
import { spread } from '../src/math/index';
import type { Engine } from '../src/protocol/engine';
import type { CaptionKind } from './large-set';
import { fortyTags, proseWriter } from './long-captions';
import { printTable } from './markdown';
import { survey } from './process-survey';

interface TableRow {
  file_name: string;
  text: string;
}

const SPELLINGS = {
  csv: (rows: TableRow[]) =>
    `file_name,text\n${rows.map(({ file_name, text }) => `${file_name},"${text}"\n`).join('')}`,
  jsonl: (rows: TableRow[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join(''),
  json: (rows: TableRow[]) => JSON.stringify(rows, null, 2),
};

export const TABLE_KINDS = Object.keys(SPELLINGS) as (keyof typeof SPELLINGS)[];

interface TableRowOptions {
  data: string;
  count: number;
  captions: CaptionKind;
  tables: typeof TABLE_KINDS;
}

const TERMS = Array.from({ length: 20_000 }, (_, at) => `tag${at.toString(36)}`);
const SHORT_KEYWORDS = 6;
const SAVES = 5;
const ROWLESS = Array.from({ length: SAVES }, (_, at) => `new-${at}.jpg`);
const TARGET_MS = 1000;
/** Each row has this once, and a save gives it another number. */
const markOf = (row: number, version = 0) => `mark${row}x${version}`;

function rowsOf({ data, count, captions }: TableRowOptions): TableRow[] {
  const prose = proseWriter(data);
  return Array.from({ length: count }, (_, row) => {
    const tags = fortyTags(TERMS, row % Math.ceil(count / 100) === 0 ? [markOf(row)] : [], row >> 3, row);
    const keywords = captions === 'tags' ? tags : tags.slice(0, SHORT_KEYWORDS);
    const text = captions === 'prose' ? prose(keywords, row) : keywords.join(', ');
    return { file_name: `${Math.floor(row / 1000)}/${row}.jpg`, text };
  });
}

async function timed(work: () => Promise<unknown>) {
  const [{ processor }, start] = [survey(`${process.pid}`), performance.now()];
  await work();
  return {
    wall: performance.now() - start,
    processor: 1000 * (survey(`${process.pid}`).processor - processor),
  };
}

/** Each save is timed until the engine answers with the new caption, and must change nothing else in the table. */
async function timeSaves(engine: Engine, folder: string, table: string, rows: TableRow[]) {
  const path = join(folder, table);
  const marked = [...rows.keys()].filter((row) => rows[row].text.includes(markOf(row)));
  const [ours, added, theirs] = [[], [], []] as Awaited<ReturnType<typeof timed>>[][];
  for (const [turn, row] of spread(marked, SAVES).entries()) {
    const file = rows[row].file_name;
    const [first, second, third] = [0, 1, 2].map((version) => markOf(row, version * 11));
    const untilShown = (mark: string, save: () => Promise<unknown>, item = file) =>
      timed(async () => {
        await save();
        if (!(await engine.item(item)).text?.includes(mark)) throw new Error(`${item} lacks ${mark}.`);
      });
    const wanted = readFileSync(path, 'utf8').replace(first, second);
    const edits = [{ files: [file], replace: { from: first, to: second } }];
    ours.push(await untilShown(second, () => engine.edit({ edits })));
    if (readFileSync(path, 'utf8') !== wanted) throw new Error(`Saving ${file} changed other bytes.`);
    const foreign = wanted.replace(second, third);
    writeFileSync(path, foreign);
    theirs.push(await untilShown(third, () => engine.refresh([table])));
    const files = [ROWLESS[turn]];
    added.push(await untilShown(first, () => engine.edit({ edits: [{ files, add: [first] }] }), files[0]));
    const insertion = differenceBetween(foreign, readFileSync(path, 'utf8'));
    if (insertion?.start !== insertion?.end) throw new Error(`Adding ${files[0]} changed other bytes.`);
  }
  return [
    { table, save: 'a changed row', timings: ours },
    { table, save: 'a new row', timings: added },
    { table, save: "another program's row", timings: theirs },
  ];
}

/** Saving one row of a large table. No picture is looked at, so the files are empty and indexing is paused. */
export async function tableRow(options: TableRowOptions): Promise<void> {
  const { openEngine }: typeof import('../src/engine/library') = require(programPath('library'));
  const scratch = mkdtempSync(join(tmpdir(), 'captionwalk-table-'));
  const folder = join(scratch, 'pictures');
  const rows = rowsOf(options);
  const results: Awaited<ReturnType<typeof timeSaves>> = [];
  try {
    for (const [row, { file_name }] of rows.entries()) {
      if (row % 1000 === 0) mkdirSync(join(folder, file_name, '..'), { recursive: true });
      writeFileSync(join(folder, file_name), '');
    }
    for (const file of ROWLESS) writeFileSync(join(folder, file), '');
    for (const kind of options.tables) {
      const table = `metadata.${kind}`;
      writeFileSync(join(folder, table), SPELLINGS[kind](rows));
      const engine = openEngine({ folder, store: join(scratch, kind), preset: 'offline' });
      try {
        await engine.pause();
        await engine.item(rows[0].file_name);
        results.push(...(await timeSaves(engine, folder, table, rows)));
      } finally {
        await engine.close();
      }
      rmSync(join(folder, table));
    }
  } finally {
    rmSync(scratch, { recursive: true });
  }
  const column = (heading: string, clock: 'wall' | 'processor', pick: (times: number[]) => number) => ({
    heading,
    align: 'right' as const,
    cell: ({ timings }: (typeof results)[number]) => pick(timings.map((each) => each[clock])).toFixed(0),
  });
  const median = (times: number[]) => times.sort((a, b) => a - b)[times.length >> 1];
  printTable(
    `Saving one of ${options.count} rows (${options.captions}), until the index has it, in ms (target: under ${TARGET_MS})`,
    [
      { heading: 'Table', cell: ({ table }) => table },
      { heading: 'Saved', cell: ({ save }) => save },
      column('First', 'wall', ([first]) => first),
      column('Median', 'wall', median),
      column('Processor, first', 'processor', ([first]) => first),
      column('Processor, median', 'processor', median),
    ],
    results,
  );
}
