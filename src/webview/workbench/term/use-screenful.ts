import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Candidate, Guidance } from '../../../protocol/guidance';
import { counted } from '../../../protocol/wording';
import { announce } from '../../kit/announcer';
import { noun } from '../../kit/media';
import type { ViewProps } from '../view-props';

export type Kind = Parameters<Guidance['candidates']>[1]['kind'];

interface Screenful {
  candidates: Candidate[];
  ticked: string[];
}

/** One that was decided on or skipped. */
interface Past extends Screenful {
  written: boolean;
  dismissed: string[];
}

/** What is more likely right than wrong starts ticked. Nothing starts ticked for removal. */
const confidenceToTick = 0.5;

/** One term's candidates, a screenful at a time. What is on show stays put until the user moves on. */
export function useScreenful(view: ViewProps, term: string, kind: Kind, capacity: () => number) {
  const { folder, directory, revision, actions } = view;
  const [shown, show] = useState<Screenful>();
  const [error, setError] = useState<string>();
  const past = useRef<Past[]>([]).current;
  const busy = useRef(false);

  async function inTurn(step: () => Promise<void>): Promise<void> {
    if (busy.current) return;
    busy.current = true;
    setError(undefined);
    await step().catch((failure: Error) => setError(failure.message));
    busy.current = false;
  }

  async function load(): Promise<void> {
    const skip = past.flatMap(({ candidates }) => candidates.map(({ file }) => file));
    const candidates = await folder.candidates(term, { kind, top: capacity(), within: directory, skip });
    const likely = candidates.filter(
      ({ confidence }) => kind === 'lacking' && confidence >= confidenceToTick,
    );
    show({ candidates, ticked: likely.map(({ file }) => file) });
  }

  function moveOn(done: Past): Promise<void> {
    past.push(done);
    show(undefined);
    return load();
  }

  const dismiss = (files: string[], dismissed: boolean) =>
    Promise.all(files.map((file) => folder.dismiss(file, term, dismissed)));

  async function confirm({ candidates, ticked }: Screenful): Promise<void> {
    const written = ticked.length > 0;
    const edit = kind === 'lacking' ? { add: [term] } : { remove: [term] };
    if (written && !(await folder.edit([{ files: ticked, ...edit }]))) return;
    const unticked = candidates.map(({ file }) => file).filter((file) => !ticked.includes(file));
    const dismissed = kind === 'lacking' ? unticked : ticked;
    await dismiss(dismissed, true);
    const items = counted(ticked.length, noun());
    announce(kind === 'lacking' ? `Added ${term} to ${items}` : `Removed ${term} from ${items}`);
    await moveOn({ candidates, ticked, written, dismissed });
  }

  async function takeBack(): Promise<void> {
    const last = past.pop();
    if (!last) return;
    if (last.written) await actions.undo();
    await dismiss(last.dismissed, false);
    show(last);
    announce('Took back the last screenful');
  }

  const open = shown?.candidates.length ? shown : undefined;
  useLayoutEffect(() => void (open || inTurn(load)), [revision]);

  return {
    shown,
    error,
    tick: (ticked: string[]) => open && !busy.current && show({ ...open, ticked }),
    confirm: open && (() => inTurn(() => confirm(open))),
    skip: open && (() => inTurn(() => moveOn({ ...open, written: false, dismissed: [] }))),
    takeBack: past.length > 0 ? () => inTurn(takeBack) : undefined,
  };
}
