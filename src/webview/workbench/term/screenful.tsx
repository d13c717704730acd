import { useLayoutEffect, useRef } from 'preact/hooks';
import { percent } from '../../../protocol/wording';
import { headingNoun, noun } from '../../kit/media';
import { Failure } from '../../kit/section';
import type { ViewProps } from '../view-props';
import { stepKeys, TickFooter } from './tick-footer';
import { TickGrid } from './tick-grid';
import { type CandidateKind, useScreenful } from './use-screenful';

/** As in tick-grid.css. */
const cell = { width: 140, height: 150, margins: 16 };
const mostShown = 60;

/** What is left unticked is dismissed, so there are no more pictures than can be seen at once. */
function capacityOf({ clientWidth, clientHeight }: HTMLElement): number {
  const columns = Math.max(1, Math.floor((clientWidth - cell.margins) / cell.width));
  return Math.min(mostShown, columns * Math.max(1, Math.floor(clientHeight / cell.height)));
}

export function Screenful({ view, term, kind }: { view: ViewProps; term: string; kind: CandidateKind }) {
  const frame = useRef<HTMLDivElement>(null);
  const { shown, error, tick, confirm, skip } = useScreenful(view, term, kind, () =>
    capacityOf(frame.current ?? document.body),
  );
  const { candidates = [], ticked = [] } = shown ?? {};
  const [yes, no] = [ticked.length, candidates.length - ticked.length];
  const lacking = kind === 'lacking';
  const steps = {
    confirm: {
      label: lacking ? `Add to ${yes}, Dismiss ${no}` : `Remove from ${yes}, Keep ${no}`,
      act: confirm,
    },
    skip: { label: 'Skip', act: skip },
  };
  useLayoutEffect(() => {
    if (document.hasFocus()) frame.current?.querySelector<HTMLElement>('.tick-grid')?.focus();
  }, []);

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys come from the grid and the buttons.
    <div class="screenful" onKeyDown={stepKeys(steps)}>
      <Failure message={error} />
      <div ref={frame} class="pictures" aria-busy={!shown}>
        <TickGrid
          folder={view.folder}
          label={
            lacking
              ? `${headingNoun()} that may lack ${term}`
              : `${headingNoun()} that may not deserve ${term}`
          }
          cells={candidates.map(({ file, confidence }) => ({ file, note: percent(confidence) }))}
          ticked={ticked}
          onTick={tick}
          icon={lacking ? 'check' : 'close'}
          takesFocus
        />
        {shown && candidates.length === 0 && (
          <p class="empty" role="status">
            No more {noun()}s to check for this keyword.
          </p>
        )}
      </div>
      <TickFooter steps={Object.values(steps)} keys="Space ticks · Enter confirms · Page Down skips" />
    </div>
  );
}
