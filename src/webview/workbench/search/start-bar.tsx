import { IconButton } from '../../kit/buttons';
import { KeywordInput } from '../../kit/input/keyword-input';
import { Filter } from '../gallery/filter';
import { isStarted } from './session';
import type { SearchProps } from './use-search';

/** Where terms and pictures are added to the search, and its results are filtered. */
export function StartBar({ folder, directory, listing, actions, go, searcher }: SearchProps) {
  const { start } = searcher.session;
  const { like = [], terms = [] } = start;

  async function addPictures(): Promise<void> {
    const chosen = await actions.chooseExamples();
    if (chosen.length > 0) searcher.amend({ like: [...new Set([...like, ...chosen])] });
  }

  return (
    <div class="toolbar">
      <KeywordInput
        folder={folder}
        within={directory}
        keywords={terms}
        place={{ field: 'search', files: [] }}
        label={isStarted(start) ? 'Add terms to this search' : 'Search by terms'}
        autofocus={!isStarted(start)}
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
