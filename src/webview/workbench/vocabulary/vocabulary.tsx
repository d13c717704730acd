import { useLayoutEffect, useState } from 'preact/hooks';
import { counted } from '../../../protocol/wording';
import { Button, Menu, ReverseButton } from '../../kit/buttons';
import { useKept } from '../../kit/host';
import { DraftNotes } from '../../kit/input/draft-notes';
import { Failure } from '../../kit/section';
import type { ViewProps } from '../view-props';
import { MergeForm } from './merge-form';
import { TermDetail } from './term-detail';
import { TermList } from './term-list';
import { useTermEdits } from './use-term-edits';
import { type Order, useTerms } from './use-terms';
import './vocabulary.css';

const orderTitles: [Order, string][] = [
  ['count', 'Count'],
  ['name', 'Name'],
];

export function Vocabulary(props: ViewProps) {
  const { folder, place, status, go } = props;
  const [search, setSearch] = useKept('vocabulary search', '');
  const [order, setOrder] = useKept<Order>('vocabulary order', 'count');
  const [reverse, setReverse] = useKept('vocabulary reverse', false);
  const { rows, counts, error, loaded } = useTerms(props, search, order, reverse);
  const [chosen, setChosen] = useKept<string | undefined>('vocabulary term', undefined);
  const [picked, setPicked] = useState<string[]>([]);
  const [trail, setTrail] = useState<string[]>([]);
  const [renaming, setRenaming] = useState(false);

  const current = chosen !== undefined && counts.has(chosen) ? chosen : rows.at(0)?.term;
  // A selection outlasts a search, so that terms with nothing in common can be merged.
  const standing = picked.filter((term) => counts.has(term));
  const selection = standing.length > 0 || current === undefined ? standing : [current];

  function select(terms: string[], term: string | undefined): void {
    setPicked(terms);
    setChosen(term);
  }
  function reveal(term: string): void {
    if (!rows.some((row) => row.term === term)) setSearch('');
    select([term], term);
  }
  function walk(term: string): void {
    if (term !== selection[0]) setTrail([...trail, selection[0]]);
    reveal(term);
  }
  const behind = trail.filter((term) => counts.has(term));
  function back(): void {
    setTrail(behind.slice(0, -1));
    reveal(behind[behind.length - 1]);
  }
  useLayoutEffect(() => {
    if (place.term !== undefined) reveal(place.term);
  }, [place]);

  const edits = useTermEdits(props, (kept) => {
    const successor = rows.slice(rows.findIndex(({ term }) => term === current));
    select([], kept ?? successor.find(({ term }) => !selection.includes(term))?.term);
  });
  const remove = () => edits.remove(selection);

  if (counts.size === 0) {
    return (
      <div class="empty">
        <Failure message={error} />
        {loaded && status?.phase !== 'scanning' && (
          <>
            <p>No caption has keywords yet.</p>
            <Button label="Choose What to Caption" onClick={() => go({ view: 'next' })} />
          </>
        )}
      </div>
    );
  }

  return (
    <div class="vocabulary">
      <div class="terms">
        <div class="toolbar">
          <input
            type="text"
            aria-label="Search terms"
            placeholder={`Search ${counted(counts.size, 'term')}`}
            spellcheck={false}
            value={search}
            onInput={({ currentTarget }) => setSearch(currentTarget.value)}
          />
          <Menu label="Sort by" value={order} options={orderTitles} onChange={setOrder} />
          <ReverseButton reverse={reverse} onChange={setReverse} />
        </div>
        <p class="hint" role="status">
          {search.trim() && `${counted(rows.length, 'term')} found.`}
        </p>
        <DraftNotes folder={folder} files={[]} />
        <TermList
          {...{ folder, rows, current, selection, renaming, setRenaming }}
          onSelect={select}
          onRename={edits.rename}
          onRemove={remove}
        />
      </div>
      {selection.length > 1 && (
        <MergeForm
          terms={selection.map((term) => ({ term, count: counts.get(term) ?? 0 }))}
          onMerge={(kept) => edits.merge(selection, kept)}
          onRemove={remove}
        />
      )}
      {selection.length === 1 && (
        <TermDetail
          {...props}
          term={selection[0]}
          counts={counts}
          onWalk={walk}
          onBack={behind.length > 0 ? back : undefined}
          onRename={() => {
            reveal(selection[0]);
            setRenaming(true);
          }}
          onRemove={remove}
        />
      )}
    </div>
  );
}
