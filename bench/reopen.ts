import { fork } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { spread } from '../src/math/index';
import type { EngineOptions, Preset } from '../src/protocol/engine';
import { storePlaces } from '../src/store/location';
import { runCli } from './cli';
import { type CaptionKind, layOutLargeSet } from './large-set';
import { printTable } from './markdown';
import { survey } from './process-survey';
import { residentMegabytes, residents } from './resident';
import { cacheStandIns } from './stand-in-vectors';
import { fetchModels, STORE } from './trial';

interface ReopenOptions {
  data: string;
  count: number;
  preset: Preset;
  captions: CaptionKind;
  store?: string;
  saves?: boolean;
  first?: boolean;
}

interface InEditor {
  /** The first suggestion, and the one after the folder has been checked. */
  terms: string[];
  /** In milliseconds. */
  suggested: number;
  /** Of the editor's process, up to the first suggestion. */
  processor: number;
  checked: number;
  saved: number[];
}

const RUNS = 3;
const SAVES = 21;
const TYPED_ITEMS = 20;
/** The indexer tidies up two seconds after its last call. */
const AT_REST_MILLISECONDS = 3000;
const MOST_UNLOADING_SECONDS = 180;

const seconds = (milliseconds: number) => (milliseconds / 1000).toFixed(2);

/** Reopens an indexed folder, each time in new processes, and asks for one item's keywords. */
export async function reopen({ data, count, preset, captions, store = STORE, ...parts }: ReopenOptions) {
  const set = await layOutLargeSet(data, count, captions);
  const { folder, items } = set;
  await fetchModels(preset);
  if (preset === 'default') await cacheStandIns(data, set, store);
  const flags = ['--store', store, '--preset', preset];
  runCli(['index', folder, ...flags]);
  const subject = `${count} items with ${captions} captions under ${preset}`;
  if (parts.first) return openFirst(subject, { folder, store, preset });

  const [{ file }, ...others] = items.filter(({ captioned }) => !captioned);
  const typed = spread(others, TYPED_ITEMS).map(({ file, keywords }) => ({
    file,
    text: keywords.slice(0, 2).join(', '),
  }));
  const saves = (parts.saves ? spread(others, SAVES) : []).map((item) => ({
    sidecar: item.file.replace(/jpg$/, 'txt'),
    text: item.keywords.join(', '),
  }));
  const rows = [];
  for (let run = 1; run <= RUNS; run++) {
    const start = performance.now();
    const [{ keywords }] = runCli<{ keywords: { term: string }[] }>(['suggest', folder, file, ...flags]);
    const command = performance.now() - start;
    const text = run === RUNS && preset === 'default' ? 'a dog that runs along the beach' : undefined;
    const editor = await inEditor({ options: { folder, store, preset }, file, typed, text, saves });
    if (editor.terms.some((term) => term !== keywords[0].term))
      throw new Error('The editor and the command line disagree.');
    const save = editor.saved.sort((a, b) => a - b)[saves.length >> 1];
    rows.push({ run: text ? `${run}, with a search by text` : run, command, ...editor, save });
  }
  const column = (heading: string, cell: (row: (typeof rows)[number]) => string | number) => ({
    heading,
    align: 'right' as const,
    cell,
  });
  printTable(
    `Reopening ${subject}`,
    [
      column('Run', ({ run }) => run),
      column('Editor, first suggestion, s (target 1.5)', ({ suggested }) => seconds(suggested)),
      column('Its processor time, s', ({ processor }) => seconds(processor)),
      column('Editor, folder checked, s', ({ checked }) => seconds(checked)),
      column('Whole suggest command, s', ({ command }) => seconds(command)),
      ...(parts.saves ? [column('A save taken in, median ms', ({ save }) => save.toFixed(1))] : []),
      column('Memory just after typing, MB', ({ typing }) => typing),
      column('Models unloaded after, s', ({ unloaded }) => unloaded),
      column('Memory then, MB (target 700)', ({ megabytes }) => megabytes),
    ],
    rows,
  );
}

async function inEditor(job: object) {
  const host = fork(join(__dirname, 'reopen-editor.mjs'), { execArgv: [] });
  const exited = once(host, 'exit');
  host.send(job);
  const [figures] = await Promise.race([once(host, 'message'), exited]);
  if (!host.connected) throw new Error('The stand-in for the editor failed.');
  try {
    const typing = residentMegabytes(host.pid);
    let unloaded = 0;
    while (residents(host.pid).some(({ program }) => program && program !== 'indexer')) {
      if (++unloaded > MOST_UNLOADING_SECONDS) throw new Error('An idle model was not unloaded.');
      await setTimeout(1000);
    }
    await setTimeout(AT_REST_MILLISECONDS);
    return { ...(figures as InEditor), typing, unloaded, megabytes: residentMegabytes(host.pid) };
  } finally {
    host.send('close');
    await exited;
  }
}

/** Indexes the folder in a copy of the store that has its vectors, but not its scan, links or tuning. */
function openFirst(subject: string, { folder, store, preset }: EngineOptions & { preset: Preset }): void {
  const copy = mkdtempSync(join(tmpdir(), 'captionwalk-store-'));
  try {
    const { root, blobs } = storePlaces(store);
    cpSync(root, copy, { recursive: true, filter: (path) => resolve(path) !== blobs });
    const [start, used] = [performance.now(), survey('self').processor];
    runCli(['index', folder, '--store', copy, '--preset', preset]);
    const [wall, processor] = [performance.now() - start, 1000 * (survey('self').processor - used)];
    console.log(
      `Opening ${subject} for the first time, with their vectors cached: ${seconds(wall)} s, and ` +
        `${seconds(processor)} s of processor time (target: at most 12 times that of a tenth of the items).`,
    );
  } finally {
    rmSync(copy, { recursive: true });
  }
}
