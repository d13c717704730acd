/** After an undo or a redo, shows the view and the items that it was about. */
import { useLayoutEffect, useMemo } from 'preact/hooks';
import type { Direction } from '../../protocol/history';
import type { Place, ViewName } from '../../protocol/workbench-page';
import { onStep } from '../kit/history';
import type { GalleryListing } from './use-listing';

/** Where each entry of the history was made, if its view has something to show again. */
const places = new Map<string, Place>();
/** The places that an undo or a redo has led to, until their view has restored its snapshot. */
const arrivals = new WeakMap<Place, { batch: string; direction: Direction }>();

/** What a view had on show when it made each entry, such as a screenful. This outlasts the view. */
export class ViewSnapshots<Snapshot> {
  private readonly byBatch = new Map<string, Snapshot>();

  keep(batch: string | undefined, place: Place, snapshot: Snapshot): void {
    if (batch === undefined) return;
    places.set(batch, place);
    this.byBatch.set(batch, snapshot);
  }

  /** The snapshot that an undo or a redo has come to `place` for. It is given once. */
  take(place: Place): { snapshot: Snapshot; direction: Direction } | undefined {
    const arrival = arrivals.get(place);
    const snapshot = arrival && this.byBatch.get(arrival.batch);
    arrivals.delete(place);
    return arrival && snapshot && { snapshot, direction: arrival.direction };
  }
}

/** These views already show the undoing of a change that was made in them. */
const liveViews: ViewName[] = ['vocabulary', 'search'];

/** After a step, goes to the view that has the entry's snapshot, or else to its items. */
export function useReveal(
  shown: ViewName,
  directory: string,
  listing: GalleryListing,
  go: (place: Place) => void,
): void {
  const shownSince = useMemo(Date.now, [shown]);
  useLayoutEffect(() =>
    onStep(({ batch, direction, time = Date.now(), files: all }) => {
      const made = places.get(batch);
      if (made) {
        const place = { ...made };
        arrivals.set(place, { batch, direction });
        return go(place);
      }
      const files = all.filter((file) => !directory || file.startsWith(`${directory}/`));
      if (files.length === 0 || (liveViews.includes(shown) && time >= shownSince)) return;
      const file = files.find((other) => other === listing.current) ?? files[0];
      if (shown === 'caption') return listing.setCurrent(file);
      if (shown !== 'gallery') go({ view: 'gallery' });
      listing.reveal(file, files);
    }),
  );
}
