import type { PageFolder } from '../host';
import { Failure } from '../section';
import { usePacedAnswer } from '../use-paced-answer';

const framesPerSecond = 10;

interface ClipFrameProps {
  folder: PageFolder;
  file: string;
  /** Seconds. */
  at: number;
  pixels: number;
  /** Whether there is room to say why a frame cannot be shown. */
  explains?: boolean;
}

/** A page cannot decode every codec, so a clip is played as frames, as many as the engine has time for. */
export function ClipFrame({ folder, file, at, pixels, explains }: ClipFrameProps) {
  const step = Math.floor(at * framesPerSecond);
  const { value, error } = usePacedAnswer(
    () => folder.frame(file, step / framesPerSecond, pixels),
    [file],
    step,
  );
  if (error && explains) return <Failure message={error} />;
  return value ? <img class="clip-frame" src={value} alt="" draggable={false} /> : null;
}
