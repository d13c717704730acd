/** The frame around the workbench's views: the tabs, the progress, and where the keyboard goes. */

import type { TargetedKeyboardEvent } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Status } from '../../protocol/engine';
import type { Listing } from '../../protocol/workbench';
import type {
  Place,
  ViewName,
  WorkbenchActions,
  WorkbenchHost,
  WorkbenchState,
} from '../../protocol/workbench-page';
import { Announcer } from '../kit/announcer';
import { Button, Failure, Icon } from '../kit/controls';
import { UndoBar } from '../kit/history';
import { usePageKeys } from '../kit/hooks';
import { folderAt, keep, useKept } from '../kit/host';
import { describeWork, PauseButton } from '../kit/indexing';
import { noun } from '../kit/media';
import { useReveal } from './reveal-undo';
import { useListing } from './use-listing';
import { views } from './views';

function TabStrip({ shown, onShow }: { shown: ViewName; onShow(name: ViewName): void }) {
  function onKeyDown(event: TargetedKeyboardEvent<HTMLElement>): void {
    const tabs = [...event.currentTarget.querySelectorAll('button')];
    const index = tabs.findIndex((tab) => tab.matches(':focus'));
    const next = { ArrowLeft: index - 1, ArrowRight: (index + 1) % tabs.length, Home: 0, End: -1 }[event.key];
    if (next === undefined || event.altKey) return;
    event.preventDefault();
    tabs.at(next)?.focus();
  }

  return (
    <div class="tab-strip" role="tablist" aria-label="Views" onKeyDown={onKeyDown}>
      {views.map(({ name, title, icon }, index) => (
        <button
          key={name}
          type="button"
          role="tab"
          title={`${title} (Ctrl+Shift+${index + 1})`}
          aria-label={title}
          aria-controls="view"
          aria-selected={name === shown}
          tabIndex={name === shown ? 0 : -1}
          onClick={({ currentTarget }) => {
            // The view takes the keyboard.
            currentTarget.blur();
            onShow(name);
          }}
        >
          <Icon name={icon} />
          <span class="title">{title}</span>
        </button>
      ))}
    </div>
  );
}

interface OverallProgressProps extends Pick<WorkbenchActions, 'run'> {
  overall: Listing | undefined;
  status: Status | undefined;
  go(place: Place): void;
}

function OverallProgress({ overall, status, go, run }: OverallProgressProps) {
  const work = describeWork(status);
  const paused = status?.phase === 'paused';
  const filter = (where: string, text: string) => (
    <button
      type="button"
      title={`Show the ${where} ${noun()}s`}
      onClick={() => go({ view: 'gallery', where })}
    >
      {text}
    </button>
  );
  const figure = (count: number) => count.toLocaleString('en');

  return (
    <section class="overall-progress" aria-label="Progress">
      {work && <span class="term">{work}</span>}
      {work && <PauseButton paused={paused} run={run} />}
      {overall && overall.files.length > 0 && (
        <>
          {overall.unreviewed > 0 && filter('unreviewed', `${figure(overall.unreviewed)} unreviewed`)}
          {filter('uncaptioned', `${figure(overall.captioned)} of ${figure(overall.files.length)} captioned`)}
          <progress aria-label="Captioned" value={overall.captioned} max={overall.files.length} />
        </>
      )}
    </section>
  );
}

/** Ctrl+Shift and a digit show the view with that number. */
function useShellKeys(show: (name: ViewName) => void): void {
  usePageKeys((event) => {
    const { ctrlKey, shiftKey, altKey, code, defaultPrevented } = event;
    const view = views.find((_, index) => code === `Digit${index + 1}`);
    if (view && ctrlKey && shiftKey && !altKey && !defaultPrevented) {
      event.preventDefault();
      document.getElementById('view')?.focus();
      show(view.name);
    }
    // The editor listens on the window, and would run its own binding of the key as well.
    if (event.defaultPrevented) event.stopPropagation();
  });
}

/**
 * Gives the keyboard to a view's `data-autofocus` element. Until that is drawn, the view's frame holds it.
 * After a dialog or another tab, the keyboard goes back to where it was, which a frame does not remember.
 */
function useAutofocus(place: Place) {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const view = frame.current;
    if (!view) return;
    const lacksFocus = () => document.activeElement === view || document.activeElement === document.body;
    let last: EventTarget | null = document.activeElement;
    const remember = ({ target }: FocusEvent) => {
      last = target;
    };
    const handOver = () => {
      // Focusing in a page that lacks the keyboard would take it from the editor.
      if (document.hasFocus() && lacksFocus())
        (view.querySelector<HTMLElement>('[data-autofocus]') ?? view).focus({ preventScroll: true });
    };
    const handBack = () => {
      if (lacksFocus() && last instanceof HTMLElement) last.focus({ preventScroll: true });
      handOver();
    };
    document.addEventListener('focusin', remember);
    handOver();
    const observer = new MutationObserver(handOver);
    observer.observe(view, { childList: true, subtree: true });
    window.addEventListener('focus', handBack);
    return () => {
      observer.disconnect();
      document.removeEventListener('focusin', remember);
      window.removeEventListener('focus', handBack);
    };
  }, [place]);
  return frame;
}

interface ShellProps {
  host: WorkbenchHost;
  state: WorkbenchState;
  /** Where a command last asked to go. */
  request?: Place;
}

export function Shell({ host, state, request }: ShellProps) {
  const { directory, revision, status } = state;
  const folder = useMemo(() => folderAt(host, state.folder), [host, state.folder]);
  const listing = useListing(folder, directory, revision);
  const [place, setPlace] = useKept<Place>('place', { view: 'gallery' });
  const [terms] = useState(new Map<ViewName, string | undefined>());
  const view = views.find(({ name }) => name === place.view) ?? views[0];
  const frame = useAutofocus(place);

  function go(next: Place): void {
    if (next.where !== undefined) listing.arrange({ where: next.where });
    if (next.file !== undefined) listing.setCurrent(next.file);
    if (next.file !== undefined && next.view === 'gallery') listing.select([next.file]);
    terms.set(next.view, next.term);
    setPlace(next);
  }
  const show = (name: ViewName) => go({ view: name, term: terms.get(name) });

  useLayoutEffect(() => keep('uri', state.uri), [state.uri]);
  useLayoutEffect(() => request && go(request), [request]);
  useShellKeys(show);
  useReveal(view.name, directory, listing, go);

  return (
    <div class="workbench">
      <header>
        <TabStrip shown={view.name} onShow={show} />
        <UndoBar {...{ folder, revision, directory }} />
        <OverallProgress overall={listing.overall} status={status} go={go} run={host.run} />
      </header>
      <div ref={frame} id="view" role="tabpanel" aria-label={view.title} tabIndex={-1}>
        {status?.phase === 'failed' ? (
          <div class="empty">
            <p>Captionwalk has stopped.</p>
            <Failure message={status.message} />
            <Button label="Try Again" onClick={() => host.run('resume')} />
          </div>
        ) : (
          <view.component {...{ folder, directory, revision, status, listing, place, go }} actions={host} />
        )}
      </div>
      <Announcer />
    </div>
  );
}
