import pLimit from 'p-limit';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { LIKELY } from '../../../protocol/editing';
import type { Candidate, Guidance } from '../../../protocol/guidance';
import { counted } from '../../../protocol/wording';
import { announce } from '../../kit/announcer';
import { lastEntryOf, useViewHistory } from '../../kit/history';
import { noun } from '../../kit/media';
import { Scenes } from '../scenes';
import type { ViewProps } from '../view-props';

export type CandidateKind = Parameters<Guidance['candidates']>[1]['kind'];

interface Screenful {
  candidates: Candidate[];
  ticked: string[];
}

/** One that was decided on or skipped. */
interface Past extends Screenful {
  /** Present if that changed nothing: the history's last entry at the time. */
  unchanged?: { after: string | undefined };
}

const scenes = new Scenes<Screenful>();

/** One term's candidates, a screenful at a time. What is on show stays put until the user moves on. */
export function useScreenful(view: ViewProps, term: string, kind: CandidateKind, capacity: () => number) {
  const { folder, directory, revision, place } = view;
  const [shown, show] = useState<Screenful>();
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

  const passOver = async (screenful: Screenful) =>
    moveOn({ ...screenful, unchanged: { after: await lastEntryOf(folder) } });

  async function confirm({ candidates, ticked }: Screenful): Promise<void> {
    const edit = kind === 'lacking' ? { add: [term] } : { remove: [term] };
    const unticked = candidates.map(({ file }) => file).filter((file) => !ticked.includes(file));
    const { taken, batch } = await folder.write(ticked.length > 0 ? [{ files: ticked, ...edit }] : [], {
      dismiss: { files: kind === 'lacking' ? unticked : ticked, term },
      // A tick is a verdict on one keyword, not on the whole caption.
      reviewed: false,
    });
    scenes.keep(batch, { view: 'term', term, kind }, { candidates, ticked });
    if (!taken) return;
    const items = counted(ticked.length, noun());
    announce(kind === 'lacking' ? `Added ${term} to ${items}` : `Removed ${term} from ${items}`);
    await (batch === undefined ? passOver : moveOn)({ candidates, ticked });
  }

  function comeBackTo({ candidates, ticked }: Screenful): void {
    const index = past.findIndex((screenful) => screenful.candidates === candidates);
    if (index >= 0) past.length = index;
    show({ candidates, ticked });
  }

  useLayoutEffect(() => {
    // The screenful of the term that was on show before stays mounted for a moment.
    const arrival = place.term === term && place.kind === kind ? scenes.take(place) : undefined;
    if (arrival)
      void enqueue(async () => (arrival.direction === 'undo' ? comeBackTo : moveOn)(arrival.scene));
  }, [place]);

  const open = shown?.candidates.length ? shown : undefined;
  useLayoutEffect(() => void (open || ifIdle(load)()), [revision]);

  const last = past.at(-1);
  useViewHistory({
    enqueue,
    wayBack: last?.unchanged && {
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
