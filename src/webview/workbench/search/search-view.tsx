/** The Search view, with the bar that a search starts from. */

import { useLayoutEffect, useState } from 'preact/hooks';
import { counted } from '../../../protocol/wording';
import { Button, Failure, IconButton } from '../../kit/controls';
import { focusOn } from '../../kit/gestures';
import { KeywordInput } from '../../kit/input/keyword-input';
import { aNoun, capital, noun } from '../../kit/media';
import { Filter } from '../gallery/toolbar';
import type { ViewProps } from '../views';
import { CoverageNote } from './coverage';
import { History } from './history';
import { Examples, Found } from './inspector';
import { Results } from './results';
import { isStarted, type SearchProps, useSearch } from './use-search';
import './search.css';

function EmptySearch({ listing: { selection }, searcher }: SearchProps) {
  if (searcher.isTrying) return <p class="empty quiet">Searching…</p>;
  return (
    <div class="empty">
      <p>Find every {noun()} of one thing, and give them all a keyword.</p>
      <p class="quiet">
        Say what to find above, or right-click {aNoun()} in the Explorer and choose Find Similar. In the
        gallery, select {noun()}s and press F.
      </p>
      {selection.length > 0 && (
        <Button
          label={`Find Similar to ${counted(selection.length, `Selected ${capital(noun())}`)}`}
          onClick={() => searcher.begin({ like: selection })}
        />
      )}
    </div>
  );
}

/** The words stay in the box, to be changed. Enter searches for them. */
function TextBox({ searcher }: Pick<SearchProps, 'searcher'>) {
  const { id, start } = searcher.session;
  const [typed, setTyped] = useState(start.text ?? '');
  useLayoutEffect(() => setTyped(start.text ?? ''), [id, start.text]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.isComposing) return;
    // Enter on the words of the search on show goes on to its results.
    if (start.text === typed.trim() && !searcher.failure) return;
    event.preventDefault();
    void searcher.setText(typed);
  }

  return (
    <input
      type="text"
      class="search-text"
      dir="auto"
      aria-label="Search in plain words"
      placeholder="Search in plain words, as in: dogs in snow"
      data-autofocus={!isStarted(start) || undefined}
      value={typed}
      onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      onKeyDown={onKeyDown}
    />
  );
}

function StartBar({ folder, directory, listing, actions, go, searcher }: SearchProps) {
  const { start } = searcher.session;
  const { like = [], terms = [] } = start;

  async function addPictures(): Promise<void> {
    const chosen = await actions.chooseExamples();
    if (chosen.length > 0) searcher.amend({ like: [...new Set([...like, ...chosen])] });
  }

  return (
    <div class="toolbar">
      <TextBox searcher={searcher} />
      <KeywordInput
        folder={folder}
        within={directory}
        keywords={terms}
        place={{ field: 'search', files: [] }}
        label={isStarted(start) ? 'Add terms to this search' : 'Search by terms'}
        onSubmit={(typed) => searcher.amend({ terms: [...new Set([...terms, ...typed])] })}
      />
      <Filter listing={listing} />
      <div class="controls">
        <IconButton icon="folder-opened" label="Add an Example From a File…" onClick={addPictures} />
        <IconButton icon="clear-all" label="New Search" onClick={() => searcher.begin({})} />
        <IconButton
          icon="history"
          label="Show Search History"
          onClick={() => go({ view: 'search', history: true })}
        />
      </div>
    </div>
  );
}

export function SearchView(props: ViewProps) {
  const { place, go } = props;
  const searcher = useSearch(props);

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
    focusOn('.picture-grid');
  }

  // If it were drawn before the new search has started, the terms box would take the keyboard and keep it.
  if (place.search) return null;
  if (place.history) return <History {...props} resume={searcher.begin} />;
  const { start } = searcher.session;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys come from the controls inside.
    <div class="gallery search" onKeyDown={onKeyDown}>
      <StartBar {...props} searcher={searcher} />
      <Failure message={searcher.failure} />
      {searcher.usesText && (
        <CoverageNote {...props} understood={searcher.session.page?.understood} refresh={searcher.refresh} />
      )}
      {isStarted(start) ? (
        <div class="panes">
          <Results folder={props.folder} searcher={searcher} />
          <aside class="inspector" aria-label="Examples and finds">
            <Examples {...props} searcher={searcher} />
            <Found key={searcher.session.id} {...props} searcher={searcher} />
          </aside>
        </div>
      ) : (
        <EmptySearch {...props} searcher={searcher} />
      )}
    </div>
  );
}
