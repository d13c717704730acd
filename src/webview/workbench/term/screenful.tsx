/** A screenful of the items that may lack a keyword or may not deserve it, to tick and confirm. */

import pLimit from 'p-limit';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { LIKELY } from '../../../protocol/editing';
import type { Candidate, Guidance } from '../../../protocol/guidance';
import { counted, percent } from '../../../protocol/wording';
import { announce } from '../../kit/announcer';
import { Failure } from '../../kit/controls';
import { lastEntryOf, useViewHistory } from '../../kit/history';
import { headingNoun, noun } from '../../kit/media';
import { ViewSnapshots } from '../reveal-undo';
import type { ViewProps } from '../views';
import { stepKeys, TickFooter, TickGrid } from './tick-grid';

export type CandidateKind = Parameters<Guidance['candidates']>[1]['kind'];

interface ScreenfulState {
  candidates: Candidate[];
  ticked: string[];
}

/** A screenful that was confirmed or skipped. */
interface Past extends ScreenfulState {
  /** Set if deciding changed nothing. `after` is the history's last entry at that time. */
  unchanged?: { after: string | undefined };
}

const snapshots = new ViewSnapshots<ScreenfulState>();

/** What is on show stays put until the user moves on. */
function useScreenful(view: ViewProps, term: string, kind: CandidateKind, capacity: () => number) {
  const { folder, directory, revision, place } = view;
  const [shown, show] = useState<ScreenfulState>();
  const [error, setError] = useState<string>();
  const past = useRef<Past[]>([]).current;
  const [queue] = useState(() => pLimit(1));
  const isIdle = () => queue.activeCount + queue.pendingCount === 0;

  function enqueue(step: () => Promise<void>): Promise<void> {
    setError(undefined);
    return queue(step).catch((failure: Error) => setError(failure.message));
  }
  /** A second key press must not decide on a screenful that has yet to show. */
  const ifIdle = (step: () => Promise<void>) => () => isIdle() && enqueue(step);

  async function load(): Promise<void> {
    const skip = past.flatMap(({ candidates }) => candidates.map(({ file }) => file));
    const candidates = await folder.candidates(term, { kind, top: capacity(), within: directory, skip });
    // Nothing starts ticked for removal.
    const likely = candidates.filter(({ confidence }) => kind === 'lacking' && confidence >= LIKELY);
    show({ candidates, ticked: likely.map(({ file }) => file) });
  }

  function moveOn(done: Past): Promise<void> {
    past.push(done);
    show(undefined);
    return load();
  }

  const passOver = async (screenful: ScreenfulState) =>
    moveOn({ ...screenful, unchanged: { after: await lastEntryOf(folder) } });

  async function confirm({ candidates, ticked }: ScreenfulState): Promise<void> {
    const edit = kind === 'lacking' ? { add: [term] } : { remove: [term] };
    const unticked = candidates.map(({ file }) => file).filter((file) => !ticked.includes(file));
    const { taken, batch } = await folder.write(ticked.length > 0 ? [{ files: ticked, ...edit }] : [], {
      dismiss: { files: kind === 'lacking' ? unticked : ticked, term },
      // A tick is a verdict on one keyword, not on the whole caption.
      reviewed: false,
    });
    snapshots.keep(batch, { view: 'term', term, kind }, { candidates, ticked });
    if (!taken) return;
    const items = counted(ticked.length, noun());
    announce(kind === 'lacking' ? `Added ${term} to ${items}` : `Removed ${term} from ${items}`);
    await (batch === undefined ? passOver : moveOn)({ candidates, ticked });
  }

  function comeBackTo({ candidates, ticked }: ScreenfulState): void {
    const index = past.findIndex((screenful) => screenful.candidates === candidates);
    if (index >= 0) past.length = index;
    show({ candidates, ticked });
  }

  useLayoutEffect(() => {
    // The screenful of the term that was on show before stays mounted for a moment.
    const arrival = place.term === term && place.kind === kind ? snapshots.take(place) : undefined;
    if (arrival)
      void enqueue(async () => (arrival.direction === 'undo' ? comeBackTo : moveOn)(arrival.snapshot));
  }, [place]);

  const open = shown?.candidates.length ? shown : undefined;
  useLayoutEffect(() => void (open || ifIdle(load)()), [revision]);

  const last = past.at(-1);
  useViewHistory({
    enqueue,
    localUndo: last?.unchanged && {
      title: 'Pass over a screenful',
      after: last.unchanged.after,
      go: () => comeBackTo(last),
    },
  });

  return {
    shown,
    error,
    tick: (ticked: string[]) => open && isIdle() && show({ ...open, ticked }),
    confirm: open && ifIdle(() => confirm(open)),
    skip: open && ifIdle(() => passOver(open)),
  };
}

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
          label={`${headingNoun()} that may ${lacking ? 'lack' : 'not deserve'} ${term}`}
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
