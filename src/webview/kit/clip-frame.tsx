import type { Folder } from './host';
import { usePacedAnswer } from './use-paced-answer';

const framesPerSecond = 10;

interface ClipFrameProps {
  folder: Folder;
  file: string;
  /** Seconds. */
  at: number;
  pixels: number;
}

/** A page cannot decode every codec, so a clip is played as frames, as many as the engine has time for. */
export function ClipFrame({ folder, file, at, pixels }: ClipFrameProps) {
  const step = Math.floor(at * framesPerSecond);
  const { value } = usePacedAnswer(() => folder.frame(file, step / framesPerSecond, pixels), [file], step);
  return value ? <img class="clip-frame" src={value} alt="" draggable={false} /> : null;
}
