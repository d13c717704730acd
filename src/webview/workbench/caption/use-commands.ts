import { useRef } from 'preact/hooks';
import { announce } from '../../kit/announcer';
import { useViewHistory } from '../../kit/history';
import { noun } from '../../kit/media';
import type { ViewProps } from '../view-props';
import type { CaptionActions, Captions } from './caption-actions';
import type { Command } from './keys';
import type { ItemRoute } from './use-route';
import { type Zoom, zoomStep } from './use-zoom';

interface CommandProps extends Pick<ViewProps, 'listing' | 'go'> {
  file: string;
  captions: Captions;
  changes: CaptionActions;
  route: ItemRoute;
  zoom: Zoom;
  suggestCaption(): void;
}

export function useCommands(parts: CommandProps) {
  const { listing, go, file, captions, changes, route, zoom, suggestCaption } = parts;
  /** After a jump, "the previous picture" is the one jumped from. */
  const cameFrom = useRef<string | undefined>(undefined);
  // Through the store, the item is read again as soon as the step has been taken.
  useViewHistory({ enqueue: (step) => captions.change(file, () => ({}), step) });

  function stepTo(target: string | undefined, atTheEnd: string): void {
    changes.saveDrafts();
    announce(target ?? atTheEnd);
    if (target === undefined) return;
    cameFrom.current = target === route.previous ? undefined : file;
    listing.setCurrent(target);
  }

  const commands: Record<Command, () => unknown> = {
    next: () => stepTo(route.next, `This is the last ${noun()}`),
    previous: () => stepTo(route.previous, `This is the first ${noun()}`),
    nextUncaptioned: () => stepTo(route.nextUncaptioned, `Every other ${noun()} has a caption`),
    review() {
      void changes.markReviewed();
      stepTo(route.next, `Marked as reviewed. This is the last ${noun()}`);
    },
    copy() {
      const source = cameFrom.current ?? route.previous;
      changes.saveDrafts();
      return source === undefined ? announce(`This is the first ${noun()}`) : changes.copyFrom(source);
    },
    findSimilar() {
      changes.saveDrafts();
      go({ view: 'search', search: { like: [file] } });
    },
    suggestCaption,
    zoomIn: () => zoom.by(zoomStep),
    zoomOut: () => zoom.by(1 / zoomStep),
    fit: zoom.fit,
  };
  return (command: Command) => void commands[command]();
}
