import { mediumOf } from '../../../protocol/file-kinds';
import type { Region } from '../../../protocol/reasons';
import { IconButton } from '../buttons';
import { letterOf } from '../gestures';
import { usePageKeys } from '../hooks';
import type { PageFolder } from '../host';
import { lasts } from '../media';
import { ClipFrame } from './clip-frame';
import { playTerm, togglePlay, usePlayback } from './playback';
import './player.css';
import { Failure } from '../section';
import { useAnswer } from '../use-answer';
import { clock, middle, span } from './time';
import { Track } from './track';

interface PlayerProps {
  folder: PageFolder;
  file: string;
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
export function PlayTermButton({ folder, file, term }: { folder: PageFolder; file: string; term: string }) {
  return lasts(file) ? (
    <IconButton
      icon="play"
      label={`Play the moment behind ${term}`}
      onClick={() => playTerm(folder, file, term)}
    />
  ) : null;
}
