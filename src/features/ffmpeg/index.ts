import { type ChildProcess, spawn } from 'node:child_process';
import type { Tools } from '../extractor';
import { NoFfmpeg } from '../kinds';
import { findFfmpeg } from './find';

/** ffmpeg goes by a file's content, and a playlist named `.mp4` would have it open whatever that lists. */
const CONTAINERS = 'mov,matroska,avi,mpeg,mpegts,flv,asf,gif,mp3,aac,flac,ogg,wav,w64,aiff,caf,au,amr,mxf';
const MAX_SECONDS = 120;
const MAX_LOG_CHARACTERS = 1 << 20;

export interface Output {
  /** Maps, filters and the format. */
  options: string[];
  /** No more is kept, and ffmpeg is stopped when every output is full. */
  maxBytes: number;
}

export interface Run {
  inputs: { path: string; options: string[] }[];
  outputs: Output[];
  /** At `info` the log describes the inputs. */
  level: 'error' | 'info';
  /** Asked whenever the log grows. The run fails as soon as this holds. */
  isFutile?(log: string): boolean;
}

interface FfmpegResult {
  /** For each output. */
  written: Buffer[];
  log: string;
  failed: boolean;
}

const running = new Set<ChildProcess>();
process.on('exit', () => {
  for (const child of running) child.kill('SIGKILL');
});

/** The first output goes to standard output, and the others to the descriptors after standard error. */
const pipeOf = (output: number) => (output === 0 ? 1 : output + 2);

/** Rejects only if ffmpeg cannot be started, as `NoFfmpeg`, or takes too long. */
export async function attemptFfmpeg(run: Run, { ffmpeg }: Tools): Promise<FfmpegResult> {
  const program = findFfmpeg(ffmpeg);
  if (!program) throw new NoFfmpeg(whatToInstall(ffmpeg));
  const child = spawn(program, argumentsFor(run), {
    stdio: ['ignore', 'pipe', ...run.outputs.map(() => 'pipe' as const)],
    windowsHide: true,
    env: { ...process.env, FFREPORT: undefined, AV_LOG_FORCE_NOCOLOR: '1' },
  });
  running.add(child);
  const sinks = run.outputs.map(({ maxBytes }) => ({ chunks: [] as Buffer[], room: maxBytes }));
  let log = '';
  let timer: NodeJS.Timeout | undefined;
  const failed = await new Promise<boolean>((finish, reject) => {
    timer = setTimeout(
      () => reject(new Error(`ffmpeg took more than ${MAX_SECONDS} seconds over the file`)),
      MAX_SECONDS * 1000,
    );
    child.on('error', (cause) => reject(new NoFfmpeg(whatToInstall(ffmpeg), { cause })));
    child.on('close', (code) => finish(code !== 0));
    sinks.forEach((sink, i) => {
      child.stdio[pipeOf(i)]?.on('data', (chunk: Buffer) => {
        if (sink.room > 0) sink.chunks.push(chunk.subarray(0, sink.room));
        sink.room -= chunk.length;
        if (sinks.every(({ room }) => room <= 0)) finish(false);
      });
    });
    child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      if (log.length >= MAX_LOG_CHARACTERS) return;
      log += text;
      if (run.isFutile?.(log)) finish(true);
    });
  }).finally(() => {
    clearTimeout(timer);
    running.delete(child);
    for (const stream of child.stdio) stream?.destroy();
    child.kill('SIGKILL');
  });
  return { written: sinks.map(({ chunks }) => Buffer.concat(chunks)), log, failed };
}

function argumentsFor({ inputs, outputs, level }: Run): string[] {
  return [
    ...['-loglevel', level, '-hide_banner', '-nostdin', '-nostats'],
    // If we are killed, ffmpeg ends at its next write, or else at this much processor time.
    ...['-timelimit', String(MAX_SECONDS)],
    // Each core has a process of its own.
    ...['-filter_threads', '1', '-filter_complex_threads', '1'],
    ...inputs.flatMap(({ path, options }) => [
      ...['-protocol_whitelist', 'file', '-format_whitelist', CONTAINERS, '-threads', '1'],
      ...[...options, '-i', `file:${path}`],
    ]),
    ...outputs.flatMap(({ options }, i) => [
      // Otherwise each packet of a few hundred samples is a write of its own.
      ...['-threads', '1', '-flush_packets', '0'],
      ...[...options, `pipe:${pipeOf(i)}`],
    ]),
  ];
}

function whatToInstall(ffmpeg?: string): string {
  return ffmpeg
    ? `ffmpeg cannot be run at ${ffmpeg}. Video, and sound other than WAV, need it.`
    : 'Video, and sound other than WAV, need ffmpeg. Install it from ffmpeg.org or your package manager.';
}

/** In seconds. */
export interface Stretch {
  start: number;
  seconds: number;
}

interface Job {
  /** The file is opened once for each, as inputs 0, 1 and so on. Without them it is read whole. */
  stretches?: Stretch[];
  /** Options for each input. */
  input?: string[];
  /** Maps, filters and the format of the one output. */
  output: string[];
  /** ffmpeg is stopped when it has written this much. */
  maxBytes: number;
}

/**
 * What ffmpeg wrote: as much as could be decoded of a damaged file, and nothing for a stretch past the end.
 * Rejects with one line fit to show to the user, as `NoFfmpeg` where the file is not at fault.
 */
export async function runFfmpeg(path: string, tools: Tools, job: Job): Promise<Buffer> {
  const { stretches, input = [], output, maxBytes } = job;
  const inputs = (stretches?.map(optionsFor) ?? [[]]).map((span) => ({ path, options: [...input, ...span] }));
  const outputs = [{ options: output, maxBytes }];
  const { written, log, failed } = await attemptFfmpeg({ inputs, outputs, level: 'error' }, tools);
  if (failed && written[0].length === 0) throw new Error(explainFailure(log));
  return written[0];
}

/** The input options that read one stretch of a file. */
export const optionsFor = ({ start, seconds }: Stretch): string[] => [
  // Seeking to 0 can lose the first frames of a file with no index.
  ...(start > 0 ? ['-ss', start.toFixed(3)] : []),
  ...['-t', Math.max(seconds, 0.001).toFixed(3)],
];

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
