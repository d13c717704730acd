import type { Tools } from '../extractor';
import { attemptFfmpeg } from './process';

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
