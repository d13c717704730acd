import { mediumOf } from '../../../protocol/file-kinds';
import type { Moment } from '../../../protocol/media';
import { Icon } from '../buttons';
import type { PageFolder } from '../host';
import { capital, mediumIcons } from '../media';
import { ClipFrame } from './clip-frame';
import { togglePlay, usePlayback } from './playback';
import './player.css';

interface MediumBadgeProps {
  folder: PageFolder;
  file: string;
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
