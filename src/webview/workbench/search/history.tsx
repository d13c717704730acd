import { useState } from 'preact/hooks';
import type { LoggedSearch } from '../../../protocol/search';
import { counted, quoted } from '../../../protocol/wording';
import { announce } from '../../kit/announcer';
import { ArrowList } from '../../kit/arrow-list';
import { Button, Failure, IconButton, singleClick } from '../../kit/controls';
import { onDelete } from '../../kit/gestures';
import { useAnswer } from '../../kit/hooks';
import type { ViewProps } from '../views';
import { SmallPicture } from './small-picture';
import type { Searcher } from './use-search';

const rowsAtOnce = 20;
const examplesShown = 3;
const findsShown = 8;

export function History({
  folder,
  revision,
  actions,
  go,
  resume,
}: ViewProps & { resume: Searcher['begin'] }) {
  const [rows, setRows] = useState(rowsAtOnce);
  const [forgotten, setForgotten] = useState<{ error?: string }>({});
  const { value: log, error } = useAnswer(() => folder.searchLog(), [folder], [revision, forgotten]);

  const forget = (id: string) =>
    folder.clearSearchLog([id]).then(
      () => {
        setForgotten({});
        announce('Forgot the search.');
      },
      ({ message }: Error) => setForgotten({ error: message }),
    );

  function row(search: LoggedSearch) {
    const { id, time, text, like = [], region, terms = [], rounds = [] } = search;
    const when = new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
    const examples = region ? [region.file, ...like] : like;
    const right = rounds.flatMap((round) => round.right);
    const wrong = rounds.flatMap((round) => round.wrong);
    const pictures = (files: string[], most: number) =>
      files.slice(0, most).map((file) => <SmallPicture key={file} folder={folder} file={file} />);
    return (
      <li key={id} onKeyDown={onDelete(() => forget(id))}>
        <div class="strip">{pictures(examples, examplesShown)}</div>
        <div class="summary">
          <p class="term" dir="auto">
            {[...(text ? [quoted(text)] : []), ...examples, ...terms].join(', ')}
          </p>
          <p class="quiet">
            {when} · {counted(rounds.length, 'round')} · {right.length} right, {wrong.length} wrong
          </p>
        </div>
        <div class="strip">{pictures(right, findsShown)}</div>
        <IconButton
          icon="debug-continue"
          label={`Continue the search of ${when}`}
          onClick={() => {
            resume(search, id);
            go({ view: 'search' });
          }}
        />
        <IconButton
          icon="trash"
          label={`Forget the search of ${when}`}
          onClick={singleClick(() => forget(id))}
        />
      </li>
    );
  }

  return (
    <div class="search search-history">
      <div class="toolbar">
        <button type="button" class="button secondary" data-autofocus onClick={() => go({ view: 'search' })}>
          Back to Search
        </button>
        <h2>Search history</h2>
        <span class="quiet">Later searches learn from it. It stays on this machine.</span>
        <IconButton
          icon="clear-all"
          label="Clear Search History"
          unavailable={!log?.length}
          onClick={() => actions.run('clearSearchHistory')}
        />
      </div>
      <Failure message={error ?? forgotten.error} />
      <ArrowList class="searches" label="Searches">
        {log?.slice(0, rows).map(row)}
      </ArrowList>
      {log?.length === 0 && (
        <p class="empty quiet">No searches yet. One is kept once you refine it or tag its finds.</p>
      )}
      {log && log.length > rows && (
        <div class="toolbar">
          <Button label="Show More" onClick={() => setRows(rows + rowsAtOnce)} />
        </div>
      )}
    </div>
  );
}
