import { useLayoutEffect, useMemo } from 'preact/hooks';
import type { Check } from '../../../protocol/audit-page';
import type { Place } from '../../../protocol/workbench-page';
import { useViewHistory } from '../../kit/history';
import { useRedraw } from '../../kit/hooks';
import { useKept } from '../../kit/host';
import type { ViewProps } from '../view-props';
import { Review, scenes } from './review';

/** A page is about one folder for as long as it lives. */
const reviews = new Map<Check, Review>();
const obeyed = new WeakSet<Place>();

/** The check on show. It runs when first shown, and again when a command asks for it. */
export function useReview(props: ViewProps) {
  const { place, revision } = props;
  const [chosen, setCheck] = useKept<Check>('check', 'audit');
  const asked = obeyed.has(place) ? undefined : place.check;
  const stepped = useMemo(() => scenes.take(place), [place]);
  const check = asked ?? (obeyed.has(place) ? undefined : stepped?.scene.check) ?? chosen;
  const review = reviews.get(check) ?? new Review(check, props);
  reviews.set(check, review);
  const redraw = useRedraw();

  useLayoutEffect(() => {
    review.onChange = redraw;
    obeyed.add(place);
    setCheck(check);
    if (asked || !review.open) void review.run();
  }, [review, place]);
  useLayoutEffect(() => void review.catchUp(), [review, revision]);
  useViewHistory({ enqueue: review.enqueue, wayBack: review.wayBack() });

  const undone = stepped?.direction === 'undo' ? stepped : undefined;
  return { review, check, setCheck, undone };
}
