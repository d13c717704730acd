import type { TargetedMouseEvent } from 'preact';
import { mediumOf } from '../../../protocol/file-kinds';
import type { Moment } from '../../../protocol/media';
import type { PageFolder } from '../host';
import { Failure } from '../section';
import { useAnswer } from '../use-answer';
import { ClipFrame } from './clip-frame';
import { seek, togglePlay } from './playback';
import { clock } from './time';

/** Each frame of a strip is from the middle of its sixth of the clip. */
const stripShares = [1, 3, 5, 7, 9, 11].map((twelfths) => twelfths / 12);
const stripPixels = 192;

interface TrackProps {
  folder: PageFolder;
  file: string;
  pixels: number;
  /** Seconds. */
  length: number;
  /** The playhead, in seconds. */
  at: number;
  lit?: Moment;
}

/** A sound's spectrogram or a clip's strip of frames. Time runs across it, and a click or the arrows seek. */
export function Track({ folder, file, pixels, length, at, lit }: TrackProps) {
  const percent = (seconds: number) => `${(100 * seconds) / length}%`;
  const place = ({ start, end }: Moment) => ({ left: percent(start), width: percent(end - start) });
  const isStrip = mediumOf(file) === 'clip';
  const { value: url, error } = useAnswer(
    async () => (isStrip ? undefined : folder.thumbnail(file, pixels)),
    [],
  );
  // There is neither a frame nor a sound at the very end.
  const goTo = (seconds: number) => seek(folder, file, Math.max(0, Math.min(0.99 * length, seconds)));

  function onClick({ currentTarget, clientX }: TargetedMouseEvent<HTMLElement>): void {
    const { left, width } = currentTarget.getBoundingClientRect();
    goTo((length * (clientX - left)) / width);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = Math.min(5, length / 10);
    const target = { ArrowLeft: at - step, ArrowRight: at + step, Home: 0, End: length }[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (target !== undefined) goTo(target);
    else if (event.key === ' ') togglePlay(folder, file);
    else return;
    event.preventDefault();
  }

  if (error) return <Failure message={error} />;
  return (
    <div
      class="track"
      role="slider"
      tabIndex={0}
      aria-label={`Time in the ${mediumOf(file)}. Space plays.`}
      aria-valuemin={0}
      aria-valuemax={Math.ceil(length)}
      aria-valuenow={Math.floor(at)}
      aria-valuetext={`${clock(Math.floor(at))} of ${clock(length)}`}
      onClick={onClick}
      onKeyDown={onKeyDown}
    >
      {url && <img src={url} alt="" draggable={false} />}
      {isStrip && length > 0 && (
        <span class="frames">
          {stripShares.map((share) => (
            <span key={share}>
              <ClipFrame {...{ folder, file }} at={share * length} pixels={stripPixels} />
            </span>
          ))}
        </span>
      )}
      {lit && <span class="spotlight" style={place(lit)} />}
      {length > 0 && <span class="playhead" style={{ left: percent(at) }} />}
    </div>
  );
}
