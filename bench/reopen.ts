import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { spread } from '../src/math/index';
import type { EngineOptions } from '../src/protocol/engine';
import { runCli } from './cli';
import { layOutLargeSet } from './large-set';
import { printTable } from './markdown';
import { residentMegabytes } from './resident';
import { STORE } from './trial';

interface InEditor {
  term: string;
  /** In milliseconds. */
  suggested: number;
  checked: number;
  saved: number[];
}

const RUNS = 3;
const SAVES = 21;

/** Reopens an indexed folder, each time in new processes, and asks for one item's keywords. */
export async function reopen({
  data,
  count,
  store = STORE,
}: {
  data: string;
  count: number;
  store?: string;
}) {
  const { folder, items } = await layOutLargeSet(data, count);
  const [{ file }, ...others] = items.filter(({ captioned }) => !captioned);
  const saves = spread(others, SAVES).map((item) => ({
    sidecar: item.file.replace(/jpg$/, 'txt'),
    text: item.keywords.join(', '),
  }));
  const flags = ['--store', store, '--preset', 'offline'];
  runCli(['index', folder, ...flags]);

  const rows = [];
  for (let run = 1; run <= RUNS; run++) {
    const start = performance.now();
    const [{ keywords }] = runCli<{ keywords: { term: string }[] }>(['suggest', folder, file, ...flags]);
    const command = performance.now() - start;
    const editor = await inEditor({ options: { folder, store, preset: 'offline' }, file, saves });
    if (editor.term !== keywords[0].term) throw new Error('The editor and the command line disagree.');
    rows.push({ run, command, ...editor, save: editor.saved.sort((a, b) => a - b)[saves.length >> 1] });
  }
  const column = (heading: string, cell: (row: (typeof rows)[number]) => string | number) => ({
    heading,
    align: 'right' as const,
    cell,
  });
  const seconds = (milliseconds: number) => (milliseconds / 1000).toFixed(2);
  printTable(
    `Reopening ${count} unchanged items`,
    [
      column('Run', ({ run }) => run),
      column('Editor, first suggestion, s', ({ suggested }) => seconds(suggested)),
      column('Editor, folder checked, s', ({ checked }) => seconds(checked)),
      column('Whole suggest command, s', ({ command }) => seconds(command)),
      column('A save taken in, median ms', ({ save }) => save.toFixed(1)),
      column('Memory, MB', ({ megabytes }) => megabytes),
    ],
    rows,
  );
}

async function inEditor(job: { options: EngineOptions; file: string; saves: object[] }) {
  const host = fork(join(__dirname, 'reopen-editor.mjs'), { execArgv: [] });
  const exited = once(host, 'exit');
  host.send(job);
  const [figures] = await Promise.race([once(host, 'message'), exited]);
  if (!host.connected) throw new Error('The stand-in for the editor failed.');
  const megabytes = residentMegabytes(host.pid);
  host.send('close');
  await exited;
  return { ...(figures as InEditor), megabytes };
}
