import { useLayoutEffect, useRef } from 'preact/hooks';
import { Failure } from '../../kit/section';
import type { ViewProps } from '../view-props';
import { Examples } from './examples';
import { Found } from './found';
import { History } from './history';
import { Invitation } from './invitation';
import { Results } from './results';
import './search.css';
import { isStarted } from './session';
import { StartBar } from './start-bar';
import { useSearch } from './use-search';

export function SearchView(props: ViewProps) {
  const { place, go } = props;
  const searcher = useSearch(props);
  const root = useRef<HTMLDivElement>(null);
  const focus = (selector: string) => root.current?.querySelector<HTMLElement>(selector)?.focus();

  useLayoutEffect(() => {
    if (!place.search) return;
    searcher.begin(place.search);
    // The place is kept, and would start the search over after a reload.
    go({ view: 'search' });
  }, [place]);

  function onKeyDown(event: KeyboardEvent): void {
    const { key, target, defaultPrevented, isComposing } = event;
    const leavesBox = key === 'Enter' && target instanceof Element && target.matches('.toolbar input');
    if (defaultPrevented || isComposing || (key !== 'Escape' && !leavesBox)) return;
    event.preventDefault();
    focus('.picture-grid');
  }

  // Drawn before the new search has begun, the terms box would take the keyboard and keep it.
  if (place.search) return null;
  if (place.history) return <History {...props} resume={searcher.begin} />;
  const { start } = searcher.session;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys come from the controls inside.
    <div ref={root} class="gallery search" onKeyDown={onKeyDown}>
      <StartBar {...props} searcher={searcher} />
      <Failure message={searcher.failure} />
      {isStarted(start) ? (
        <div class="panes">
          <Results folder={props.folder} searcher={searcher} focus={focus} />
          <aside class="inspector" aria-label="Examples and finds">
            <Examples {...props} searcher={searcher} />
            <Found key={searcher.session.id} {...props} searcher={searcher} />
          </aside>
        </div>
      ) : (
        <Invitation {...props} searcher={searcher} />
      )}
    </div>
  );
}
