import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Preset } from '../src/protocol/engine';
import { printTable } from './markdown';
import { survey } from './process-survey';
import { fetchModels } from './trial';

interface Batch {
  source: keyof typeof SOURCES;
  count: number;
  seconds: number;
}

const BATCHES: Batch[] = [
  { source: 'WAV, 16 kHz mono', count: 300, seconds: 1 },
  { source: 'WAV', count: 200, seconds: 5 },
  { source: 'MP3', count: 300, seconds: 1 },
  { source: 'MP3', count: 200, seconds: 5 },
  { source: 'Ogg', count: 200, seconds: 5 },
  { source: 'MP3', count: 20, seconds: 180 },
  { source: 'MP3', count: 1, seconds: 7200 },
  { source: '720p', count: 100, seconds: 2 },
  { source: '720p', count: 30, seconds: 5 },
  { source: '720p', count: 6, seconds: 30 },
  { source: '720p', count: 1, seconds: 3600 },
];

/** Counting pages takes the kernel some milliseconds, which the index would otherwise have. */
const SURVEY_MS = 250;
const SOURCE_SECONDS = 10;
const SOUND = ['-f', 'lavfi', '-i', 'anoisesrc=c=pink:r=44100:seed=1,tremolo=f=3', '-ac', '2'];
/** Grain and a pan give the decoder as much to do as a camera's footage would. */
const PAN = 'testsrc2=s=1600x900:r=30,crop=1280:720:t*30:t*15,noise=alls=6:allf=t';
const VIDEO = ['-f', 'lavfi', '-i', PAN, ...SOUND, '-c:v', 'libx264', '-preset', 'fast', '-b:v', '4M'];
const SOURCES = {
  'WAV, 16 kHz mono': { extension: 'wav', options: [...SOUND, '-ac', '1', '-ar', '16000'] },
  WAV: { extension: 'wav', options: SOUND },
  MP3: { extension: 'mp3', options: SOUND },
  Ogg: { extension: 'ogg', options: SOUND },
  '720p': { extension: 'mp4', options: VIDEO },
};

const ffmpeg = (...options: string[]) => execFileSync('ffmpeg', ['-v', 'error', '-nostdin', ...options]);

/** Times a cold `captionwalk index` of generated sounds and clips, from its start to the graph. Linux only. */
export async function mediaSpeed({ preset }: { preset: Preset }): Promise<void> {
  await fetchModels(preset);
  const scratch = mkdtempSync(join(tmpdir(), 'captionwalk-media-'));
  try {
    for (const [source, { extension, options }] of Object.entries(SOURCES))
      ffmpeg(...options, '-t', `${SOURCE_SECONDS}`, join(scratch, `${source}.${extension}`));
    const rows = [];
    for (const batch of BATCHES) rows.push({ ...batch, ...(await timeBatch(batch, scratch, preset)) });
    printTable(
      `A cold index, ${preset}, ${availableParallelism()} cores`,
      [
        { heading: 'Files', cell: ({ count, source, seconds }) => `${count} of ${seconds} s: ${source}` },
        { heading: 'Seconds', align: 'right', cell: ({ wall }) => wall.toFixed(1) },
        { heading: 'Processor seconds', align: 'right', cell: ({ processor }) => processor.toFixed(1) },
        {
          heading: 'Of real time',
          align: 'right',
          cell: ({ count, seconds, wall }) => `${((count * seconds) / wall).toFixed(1)}x`,
        },
        { heading: 'Peak MB', align: 'right', cell: ({ megabytes }) => megabytes.toFixed(0) },
      ],
      rows,
    );
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

async function timeBatch({ source, count, seconds }: Batch, scratch: string, preset: Preset) {
  const { extension } = SOURCES[source];
  const [folder, store] = [join(scratch, 'media'), join(scratch, 'store')];
  mkdirSync(folder);
  for (let i = 0; i < count; i++) {
    // Titles differ, since copies of one file would be described once.
    ffmpeg(
      ...['-stream_loop', '-1', '-i', join(scratch, `${source}.${extension}`), '-t', `${seconds}`],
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
  if (
    items !== count ||
    problems.length > 0 ||
    (['default', 'quick'].includes(preset) && features !== 'model')
  ) {
    throw new Error(`Not every file was indexed: ${output}${errors}`);
  }
  return { wall, ...peak };
}
