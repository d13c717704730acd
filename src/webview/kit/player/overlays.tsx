/** What is drawn over a sound's or clip's picture: its current frame, and the badge that plays it. */

import { mediumOf } from '../../../protocol/file-kinds';
import type { Moment } from '../../../protocol/media';
import { Failure, Icon } from '../controls';
import { usePacedAnswer } from '../hooks';
import type { FileProps } from '../host';
import { capital, mediumIcons } from '../media';
import { togglePlay, usePlayback } from './playback';
import './player.css';

const framesPerSecond = 10;

interface ClipFrameProps extends FileProps {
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

interface MediumBadgeProps extends FileProps {
  /** What to play, if not the whole. */
  moment?: Moment;
}

/**
 * Laid over a thumbnail, to tell a sound, clip or document from a picture. A click on it plays a sound or clip
 * in place. It is no button, since its cell is one: the cell's list has the P key.
 */
export function MediumBadge(props: MediumBadgeProps) {
  const medium = mediumOf(props.file);
  if (medium === 'picture') return null;
  if (medium !== 'document') return <PlayBadge {...props} />;
  return (
    <span class="medium-badge" title="Document">
      <Icon name={mediumIcons.document} />
    </span>
  );
}

function PlayBadge({ folder, file, moment }: MediumBadgeProps) {
  const medium = mediumOf(file);
  const { at, playing, length, error } = usePlayback(file);
  function onClick(event: MouseEvent): void {
    event.preventDefault();
    event.stopPropagation();
    togglePlay(folder, file, moment);
  }
  return (
    <>
      {playing && medium === 'clip' && <ClipFrame {...{ folder, file, at }} pixels={256} />}
      {playing && length && <span class="played" style={{ width: `${(100 * at) / length}%` }} />}
      <span
        class={playing ? 'medium-badge playable playing' : 'medium-badge playable'}
        title={error ?? `${playing ? 'Pause' : 'Play'} ${capital(medium)} (P)`}
        aria-hidden="true"
        onClick={onClick}
      >
        <Icon name={error ? 'warning' : mediumIcons[medium]} />
        <Icon name={playing ? 'debug-pause' : 'play'} />
      </span>
    </>
  );
}
