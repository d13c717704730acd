import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { Place, ViewName, WorkbenchHost, WorkbenchState } from '../../protocol/workbench-page';
import { Announcer } from '../kit/announcer';
import { Button } from '../kit/buttons';
import { UndoBar } from '../kit/history';
import { folderAt, keep, useKept } from '../kit/host';
import { Failure } from '../kit/section';
import { OverallProgress } from './overall-progress';
import { useReveal } from './scenes';
import { TabStrip } from './tab-strip';
import { useAutofocus } from './use-autofocus';
import { useListing } from './use-listing';
import { useShellKeys } from './use-shell-keys';
import { views } from './views';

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
