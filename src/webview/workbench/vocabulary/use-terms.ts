import { useMemo } from 'preact/hooks';
import type { TermCount } from '../../../protocol/engine';
import { usePacedAnswer } from '../../kit/use-paced-answer';
import type { ViewProps } from '../view-props';

export type Order = 'count' | 'name';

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
export function useTerms(props: ViewProps, search: string, order: Order, reverse: boolean) {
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
