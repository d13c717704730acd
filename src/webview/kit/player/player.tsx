/** The player of a sound or clip, with its track. */

import type { TargetedMouseEvent } from 'preact';
import { mediumOf } from '../../../protocol/file-kinds';
import type { Moment } from '../../../protocol/media';
import type { Region } from '../../../protocol/reasons';
import { Failure, IconButton } from '../controls';
import { isShortcut, letterOf } from '../gestures';
import { useAnswer, usePageKeys } from '../hooks';
import type { FileProps } from '../host';
import { isPlayable } from '../media';
import { ClipFrame } from './overlays';
import { playTerm, seek, togglePlay, usePlayback } from './playback';
import { clock, middle, span } from './time';
import './player.css';

/** Each frame of a strip is from the middle of its sixth of the clip. */
const stripShares = [1, 3, 5, 7, 9, 11].map((twelfths) => twelfths / 12);
const stripPixels = 192;

interface TrackProps extends FileProps {
  pixels: number;
  /** Seconds. */
  length: number;
  /** The playhead, in seconds. */
  at: number;
  lit?: Moment;
}

/** A sound's spectrogram or a clip's strip of frames. Time runs across it, and a click or the arrows seek. */
function Track({ folder, file, pixels, length, at, lit }: TrackProps) {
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
    if (isShortcut(event)) return;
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

interface PlayerProps extends FileProps {
  pixels: number;
  /** Changes whenever the item's moments may have. */
  revision: number;
  /** The term whose moment is lit up, in place of the picked one. */
  term?: string;
  /** The index of the region that the user has picked. */
  picked?: number;
  /** Offers to pick the moment under the playhead. The label says what for. */
  picking?: { label: string; pick(index: number | undefined): void };
}

/** A sound or clip to see, hear and seek in. Alt+P plays it from anywhere on the page. */
export const Player = (props: PlayerProps) => <PlayerOfFile key={props.file} {...props} />;

function PlayerOfFile({ folder, file, pixels, revision, term, picked, picking }: PlayerProps) {
  const { at, playing, error } = usePlayback(file);
  const { value: regions = [] } = useAnswer(() => folder.regions(file), [], [revision]);
  const { value: behind } = useAnswer(
    async () => (term === undefined ? undefined : { term, region: await folder.regionFor(file, term) }),
    [term],
    [revision],
  );
  const length = regions.at(-1)?.moment?.end ?? 0;
  const reason = behind?.term === term ? behind?.region?.moment : undefined;
  const lit = reason ?? regions.find(({ index }) => index === picked)?.moment;
  const here = regionAt(regions, at)?.index;
  const medium = mediumOf(file);

  usePageKeys((event) => {
    if (!event.altKey || event.ctrlKey || event.metaKey || letterOf(event) !== 'p') return;
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat) return;
    if (event.shiftKey && term !== undefined) void playTerm(folder, file, term);
    else togglePlay(folder, file);
  });

  return (
    <div class={`player ${medium}`}>
      {medium === 'clip' && (
        <div class="screen">
          <ClipFrame {...{ folder, file, pixels }} at={reason && !playing ? middle(reason) : at} explains />
        </div>
      )}
      <Track {...{ folder, file, pixels, length, at, lit }} />
      <div class="transport">
        <IconButton
          icon={playing ? 'debug-pause' : 'play'}
          label={playing ? 'Pause (Alt+P)' : 'Play (Alt+P)'}
          onClick={() => togglePlay(folder, file)}
        />
        <span class="time">
          {clock(at)}
          {length > 0 && !reason && ` / ${clock(length)}`}
        </span>
        <span class="moment" aria-live="polite">
          {reason && <bdi class="term">{term}</bdi>} {lit && <span>{span(lit)}</span>}
        </span>
        {picking && here !== undefined && (
          <IconButton
            icon="target"
            label={picking.label}
            expanded={here === picked}
            onClick={() => picking.pick(here === picked ? undefined : here)}
          />
        )}
      </div>
      <Failure message={error} />
    </div>
  );
}

/** Moments may overlap, or leave gaps in a long file, so a time goes to the one whose middle is nearest. */
function regionAt(regions: Region[], at: number): Region | undefined {
  const distance = ({ moment }: Region) => (moment ? Math.abs(middle(moment) - at) : Infinity);
  return regions.toSorted((a, b) => distance(a) - distance(b)).at(0);
}

/** For a suggestion's row. Nothing, for a picture or a document. */
export function PlayTermButton({ folder, file, term }: FileProps & { term: string }) {
  return isPlayable(file) ? (
    <IconButton
      icon="play"
      label={`Play the moment behind ${term}`}
      onClick={() => playTerm(folder, file, term)}
    />
  ) : null;
}
