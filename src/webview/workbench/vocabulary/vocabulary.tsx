/** The Vocabulary view: finding terms, and renaming, merging or removing them. */

import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { KeywordEdit } from '../../../protocol/editing';
import type { TermCount } from '../../../protocol/engine';
import { counted, quoted } from '../../../protocol/wording';
import { announce } from '../../kit/announcer';
import { Button, Failure, Menu, ReverseButton } from '../../kit/controls';
import { usePacedAnswer } from '../../kit/hooks';
import { useKept } from '../../kit/host';
import { DraftNotes } from '../../kit/input/draft-notes';
import type { ViewProps } from '../views';
import { MergeForm, TermDetail } from './term-detail';
import { TermList } from './term-list';
import './vocabulary.css';

type Order = 'count' | 'name';

const collator = new Intl.Collator(undefined, { numeric: true });
const byName = (a: TermCount, b: TermCount) => collator.compare(a.term, b.term);
const orders = { name: byName, count: (a: TermCount, b: TermCount) => b.count - a.count || byName(a, b) };

/** Without letter case, accents or underscores. */
const searchable = (text: string) =>
  text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase()
    .replaceAll('_', ' ');

/** The directory's terms: `counts` has them all, and `rows` those that hold `search`, in order. */
function useTerms(props: ViewProps, search: string, order: Order, reverse: boolean) {
  const { folder, directory, revision } = props;
  const { value, error } = usePacedAnswer(() => folder.vocabulary(directory), [folder, directory], revision);
  const counts = useMemo(() => new Map(value?.map(({ term, count }) => [term, count])), [value]);
  const sorted = useMemo(
    () => (value ?? []).map((row) => ({ ...row, text: searchable(row.term) })).sort(orders[order]),
    [value, order],
  );
  const rows: TermCount[] = useMemo(() => {
    const wanted = searchable(search.trim());
    const found = sorted.filter(({ text }) => text.includes(wanted));
    return reverse ? found.reverse() : found;
  }, [sorted, search, reverse]);
  return { rows, counts, error, loaded: value !== undefined };
}

const mostNamed = 3;
const named = (terms: string[]) =>
  terms.length > mostNamed ? counted(terms.length, 'term') : terms.map(quoted).join(', ');

/** Previewed batches over the directory. `onDone` gets the term that is left, if one is. */
function useTermEdits({ folder, directory, actions }: ViewProps, onDone: (kept?: string) => void) {
  async function change(title: string, terms: string[], edit: KeywordEdit, kept?: string) {
    const files = await folder.holders(terms, directory);
    if (!(await actions.preview(title, [{ ...edit, files }]))) return { taken: false };
    // The term may be listed in another spelling than the one typed.
    onDone(kept && (await folder.lookUp([kept], directory))[0].term);
    announce(`${title}: done.`);
    return { taken: true };
  }
  const rename = (title: string, terms: string[], to: string) =>
    change(title, terms, { rename: terms.map((from) => ({ from, to })) }, to);

  return {
    rename: (term: string, to: string) => rename(`Rename “${term}” to “${to}”`, [term], to),
    merge(terms: string[], kept: string) {
      const others = terms.filter((term) => term !== kept);
      return rename(`Merge ${named(others)} into “${kept}”`, others, kept);
    },
    remove: (terms: string[]) => change(`Remove ${named(terms)}`, terms, { remove: terms }),
  };
}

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
  const existing = picked.filter((term) => counts.has(term));
  const selection = existing.length > 0 || current === undefined ? existing : [current];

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
