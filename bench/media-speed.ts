import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fetchModel } from '../src/engine/model';
import type { Preset } from '../src/protocol/engine';
import { printTable } from './markdown';

interface Batch {
  name: string;
  extension: string;
  count: number;
  seconds: number;
}

const BATCHES: Batch[] = [
  { name: 'WAV', extension: 'wav', count: 200, seconds: 5 },
  { name: 'MP3', extension: 'mp3', count: 100, seconds: 5 },
  { name: 'MP3', extension: 'mp3', count: 20, seconds: 180 },
  { name: 'MP3', extension: 'mp3', count: 1, seconds: 7200 },
  { name: '720p', extension: 'mp4', count: 40, seconds: 2 },
  { name: '720p', extension: 'mp4', count: 30, seconds: 5 },
  { name: '720p', extension: 'mp4', count: 6, seconds: 30 },
  { name: '720p', extension: 'mp4', count: 1, seconds: 3600 },
];

/** Counting pages takes the kernel some milliseconds, which the index would otherwise have. */
const SURVEY_MS = 250;
const SOURCE_SECONDS = 10;
const SOUND = ['-f', 'lavfi', '-i', 'anoisesrc=c=pink:r=44100:seed=1,tremolo=f=3', '-ac', '2'];
/** Grain and a pan give the decoder as much to do as a camera's footage would. */
const PAN = 'testsrc2=s=1600x900:r=30,crop=1280:720:t*30:t*15,noise=alls=6:allf=t';
const VIDEO = ['-f', 'lavfi', '-i', PAN, ...SOUND, '-c:v', 'libx264', '-preset', 'fast', '-b:v', '4M'];

const ffmpeg = (...options: string[]) => execFileSync('ffmpeg', ['-v', 'error', '-nostdin', ...options]);

/** Times a cold `captionwalk index` of generated sounds and clips, from its start to the graph. Linux only. */
export async function mediaSpeed({ preset }: { preset: Preset }): Promise<void> {
  if (preset === 'default') await fetchModel({});
  const scratch = mkdtempSync(join(tmpdir(), 'captionwalk-media-'));
  try {
    for (const extension of new Set(BATCHES.map(({ extension }) => extension))) {
      const source = join(scratch, `source.${extension}`);
      ffmpeg(...(extension === 'mp4' ? VIDEO : SOUND), '-t', `${SOURCE_SECONDS}`, source);
    }
    const rows = [];
    for (const batch of BATCHES) rows.push({ ...batch, ...(await timeBatch(batch, scratch, preset)) });
    printTable(
      `A cold index, ${preset}, ${availableParallelism()} cores`,
      [
        { heading: 'Files', cell: ({ count, name, seconds }) => `${count} ${name} of ${seconds} s` },
        { heading: 'Seconds', align: 'right', cell: ({ wall }) => wall.toFixed(1) },
        { heading: 'Processor seconds', align: 'right', cell: ({ processor }) => processor.toFixed(1) },
        {
          heading: 'Of real time',
          align: 'right',
          cell: ({ count, seconds, wall }) => `${((count * seconds) / wall).toFixed(0)}x`,
        },
        { heading: 'Peak MB', align: 'right', cell: ({ megabytes }) => megabytes.toFixed(0) },
      ],
      rows,
    );
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

async function timeBatch({ extension, count, seconds }: Batch, scratch: string, preset: Preset) {
  const [folder, store] = [join(scratch, 'media'), join(scratch, 'store')];
  mkdirSync(folder);
  for (let i = 0; i < count; i++) {
    // Titles differ, since copies of one file would be described once.
    ffmpeg(
      ...['-stream_loop', '-1', '-i', join(scratch, `source.${extension}`), '-t', `${seconds}`],
      ...['-c', 'copy', '-metadata', `title=${i}`, join(folder, `${i}.${extension}`)],
    );
  }
  const cli = join(__dirname, '..', 'dist', 'cli.js');
  const start = performance.now();
  const child = spawn(process.execPath, [
    cli,
    'index',
    folder,
    '--store',
    store,
    '--preset',
    preset,
    '--json',
  ]);
  const peak = { megabytes: 0, processor: 0 };
  const watch = setInterval(() => {
    const { megabytes, processor } = survey(`${child.pid}`);
    peak.megabytes = Math.max(peak.megabytes, megabytes);
    peak.processor = Math.max(peak.processor, processor);
  }, SURVEY_MS);
  const [output, errors] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  clearInterval(watch);
  const wall = (performance.now() - start) / 1000;
  for (const directory of [folder, store]) rmSync(directory, { recursive: true, force: true });

  const { items, features, problems } = JSON.parse(output || '{}');
  if (items !== count || problems.length > 0 || (preset === 'default' && features !== 'model')) {
    throw new Error(`Not every file was indexed: ${output}${errors}`);
  }
  return { wall, ...peak };
}

/** Of a process and its descendants: memory, with shared pages counted once, and processor seconds so far. */
function survey(pid: string): { megabytes: number; processor: number } {
  const read = (file: string) => readFileSync(`/proc/${pid}/${file}`, 'utf8');
  const total = { megabytes: 0, processor: 0 };
  try {
    // Its own hundredths of a second, and those of the children that have ended: see proc_pid_stat(5).
    for (const ticks of read('stat').split(') ')[1].split(' ').slice(11, 15))
      total.processor += Number(ticks) / 100;
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (task) => read(`task/${task}/children`).match(/\d+/g) ?? [],
    );
    for (const { megabytes, processor } of children.map(survey)) {
      total.megabytes += megabytes;
      total.processor += processor;
    }
    total.megabytes += Number(/^Pss: +(\d+)/m.exec(read('smaps_rollup'))?.[1] ?? 0) / 1024;
  } catch {
    // It has just ended.
  }
  return total;
}
