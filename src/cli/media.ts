import type { Status } from '../protocol/engine';
import { counted } from '../protocol/wording';

export const nounFor = ({ media }: Status) => (media.length === 1 ? media[0] : 'item');

export const showsPictures = ({ media }: Status) => media.includes('picture') || media.includes('clip');

export function ffmpegLack({ needFfmpeg }: Status, { ffmpeg }: { ffmpeg?: string }): string | undefined {
  if (!needFfmpeg) return undefined;
  const remedy = ffmpeg
    ? `It cannot be run at ${ffmpeg}.`
    : 'Install it from ffmpeg.org or your package manager, or name it with --ffmpeg.';
  return `ffmpeg is needed for ${counted(needFfmpeg, 'file')}: video, and sound other than WAV. ${remedy}`;
}
