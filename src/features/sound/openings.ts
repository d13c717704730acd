// Starting ffmpeg costs many times more than decoding a few seconds, so files that wait together share a run.
import { statSync } from 'node:fs';
import type { Tools } from '../extractor';
import { optionsFor } from '../ffmpeg/index';
import { attemptFfmpeg } from '../ffmpeg/process';
import { BUDGET, type Recording } from './excerpts';
import { openingOutput, samplesIn } from './samples';

/** In seconds: enough to tell whether a file is over the budget. */
export const OPENING = BUDGET + 1;
/** Of the files in one run, to bound its command line and the memory for what is decoded. */
const MOST_FILES = 16;
const MOST_BYTES = 2 ** 21;
/** A sound track that is not its file's first stream. ffmpeg might prefer it to the first sound track. */
const LATER_TRACK = /^ +Stream #(\d+):[1-9]\S*: Audio/gm;

interface OpeningRequest {
  path: string;
  size: number;
  tools: Tools;
  finish(opening?: Float32Array): Promise<void>;
}

/** The first are being read. */
const requests: OpeningRequest[] = [];

/**
 * Decodes a file's opening, and has `readRest` finish with it, one file at a time. There is no opening if the
 * shared run went at all amiss: the file then needs a run of its own.
 */
export function withOpening(
  path: string,
  tools: Tools,
  readRest: (opening?: Float32Array) => Promise<Recording>,
): Promise<Recording> {
  return new Promise((resolve, reject) => {
    const finish = (opening?: Float32Array) => readRest(opening).then(resolve, reject);
    if (requests.push({ path, size: statSync(path).size, tools, finish }) === 1) setImmediate(serve);
  });
}

async function serve(): Promise<void> {
  while (requests.length > 0) {
    let bytes = 0;
    const batch = requests.slice(0, MOST_FILES).filter(({ size }, i) => {
      bytes += size;
      return i === 0 || bytes <= MOST_BYTES;
    });
    const openings = await decodeAll(batch).catch(() => []);
    for (const [i, { finish }] of batch.entries()) await finish(openings[i]);
    requests.splice(0, batch.length);
  }
}

/** A process serves one collection, so all requests have the same tools. */
async function decodeAll(batch: OpeningRequest[]): Promise<(Float32Array | undefined)[]> {
  const options = optionsFor({ start: 0, seconds: OPENING });
  const { written, log, failed } = await attemptFfmpeg(
    {
      inputs: batch.map(({ path }) => ({ path, options })),
      outputs: batch.map((_, i) => openingOutput(`${i}:a:0`, OPENING)),
      level: 'info',
    },
    batch[0].tools,
  );
  const doubtful = new Set([...log.matchAll(LATER_TRACK)].map(([, input]) => Number(input)));
  return written.map((bytes, i) =>
    failed || bytes.length === 0 || doubtful.has(i) ? undefined : samplesIn(bytes),
  );
}
