import { type ChildProcess, spawn } from 'node:child_process';
import type { Tools } from './extractor';
import { findFfmpeg } from './find-ffmpeg';
import { NoFfmpeg } from './kinds';

/** ffmpeg goes by a file's content, and a playlist named `.mp4` would have it open whatever that lists. */
const CONTAINERS = 'mov,matroska,avi,mpeg,mpegts,flv,asf,gif,mp3,aac,flac,ogg,wav,w64,aiff,caf,au';
const MAX_SECONDS = 120;
const MAX_LOG_CHARACTERS = 1 << 20;

/** In seconds. */
export interface Stretch {
  start: number;
  seconds: number;
}

export interface Job {
  /** The file is opened once for each, as inputs 0, 1 and so on. Without them it is read whole. */
  stretches?: Stretch[];
  /** Options for each input. */
  input?: string[];
  /** Maps, filters and the format of the one output. */
  output: string[];
  /** ffmpeg is stopped when it has written this much. */
  maxBytes: number;
}

interface Outcome {
  bytes: Buffer;
  log: string;
  failed: boolean;
}

const running = new Set<ChildProcess>();
process.on('exit', () => {
  for (const child of running) child.kill('SIGKILL');
});

/**
 * What ffmpeg wrote: as much as could be decoded of a damaged file, and nothing for a stretch past the end.
 * Rejects with one line fit to show to the user, as `NoFfmpeg` where the file is not at fault.
 */
export async function runFfmpeg(path: string, tools: Tools, job: Job): Promise<Buffer> {
  const { bytes, log, failed } = await attemptFfmpeg(path, tools, job, 'error');
  if (failed && bytes.length === 0) throw new Error(explainFailure(log));
  return bytes;
}

/** The same for a caller that reads the log. */
export async function attemptFfmpeg(
  path: string,
  { ffmpeg }: Tools,
  job: Job,
  level: 'error' | 'info',
): Promise<Outcome> {
  const program = findFfmpeg(ffmpeg);
  if (!program) throw new NoFfmpeg(whatToInstall(ffmpeg));
  const child = spawn(program, ['-loglevel', level, ...argumentsFor(path, job)], {
    stdio: ['ignore', 'pipe', 'pipe'],
    windowsHide: true,
    env: { ...process.env, FFREPORT: undefined, AV_LOG_FORCE_NOCOLOR: '1' },
  });
  running.add(child);
  const chunks: Buffer[] = [];
  let length = 0;
  let log = '';
  let timer: NodeJS.Timeout;
  return new Promise<Outcome>((resolve, reject) => {
    timer = setTimeout(
      () => reject(new Error(`ffmpeg took more than ${MAX_SECONDS} seconds over the file`)),
      MAX_SECONDS * 1000,
    );
    const finish = (failed: boolean) =>
      resolve({ bytes: Buffer.concat(chunks, Math.min(length, job.maxBytes)), log, failed });
    child.on('error', (cause) => reject(new NoFfmpeg(whatToInstall(ffmpeg), { cause })));
    child.on('close', (code) => finish(code !== 0));
    child.stdout.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      length += chunk.length;
      if (length >= job.maxBytes) finish(false);
    });
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      if (log.length < MAX_LOG_CHARACTERS) log += text;
    });
  }).finally(() => {
    clearTimeout(timer);
    running.delete(child);
    child.stdout.destroy();
    child.kill('SIGKILL');
  });
}

function argumentsFor(path: string, { stretches, input = [], output }: Job): string[] {
  const spans = stretches?.map(({ start, seconds }) => [
    // Seeking to 0 can lose the first frames of a file with no index.
    ...(start > 0 ? ['-ss', start.toFixed(3)] : []),
    ...['-t', Math.max(seconds, 0.001).toFixed(3)],
  ]) ?? [[]];
  return [
    ...['-hide_banner', '-nostdin', '-nostats'],
    // If we are killed, ffmpeg ends at its next write, or else at this much processor time.
    ...['-timelimit', String(MAX_SECONDS)],
    // Each core has a process of its own.
    ...['-filter_threads', '1', '-filter_complex_threads', '1'],
    ...spans.flatMap((span) => [
      ...['-protocol_whitelist', 'file', '-format_whitelist', CONTAINERS, '-threads', '1'],
      ...[...input, ...span, '-i', `file:${path}`],
    ]),
    ...['-threads', '1', ...output, 'pipe:1'],
  ];
}

function whatToInstall(ffmpeg?: string): string {
  return ffmpeg
    ? `ffmpeg cannot be run at ${ffmpeg}. Video, and sound other than WAV, need it.`
    : 'Video, and sound other than WAV, need ffmpeg. Install it from ffmpeg.org or your package manager.';
}

export function explainFailure(log: string): string {
  if (/Permission denied/.test(log)) return 'The file may not be read';
  if (/No such file/.test(log)) return 'The file is missing';
  if (/not on whitelist/.test(log))
    return 'The file is a playlist or of some other kind, not a sound or a clip';
  if (/Decoder .* not found|no decoder found/i.test(log))
    return "This ffmpeg has no decoder for the file's codec";
  if (/Unrecognized option|No such filter/.test(log)) return 'This ffmpeg is too old, or lacks a part';
  if (/moov atom not found/.test(log)) return 'The file is cut short, or is not a sound or a clip';
  return 'The file is damaged, cut short or not a sound or a clip';
}
