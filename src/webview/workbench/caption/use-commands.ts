import { useRef } from 'preact/hooks';
import { announce } from '../../kit/announcer';
import { noun } from '../../kit/media';
import type { ViewProps } from '../view-props';
import type { Captions } from './captions';
import type { Changes } from './changes';
import type { Command } from './keys';
import type { Route } from './use-route';
import { type Zoom, zoomStep } from './use-zoom';

interface Parts extends Pick<ViewProps, 'listing' | 'actions' | 'go'> {
  file: string;
  captions: Captions;
  changes: Changes;
  route: Route;
  zoom: Zoom;
  suggestCaption(): void;
}

export function useCommands(parts: Parts) {
  const { listing, actions, go, file, captions, changes, route, zoom, suggestCaption } = parts;
  /** After a jump, "the previous picture" is the one jumped from. */
  const cameFrom = useRef<string | undefined>(undefined);

  function stepTo(target: string | undefined, atTheEnd: string): void {
    void changes.saveSentences();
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
      void changes.saveSentences();
      return source === undefined ? announce(`This is the first ${noun()}`) : changes.copyFrom(source);
    },
    findSimilar() {
      void changes.saveSentences();
      go({ view: 'search', search: { like: [file] } });
    },
    suggestCaption,
    // In its turn, or it would take back the change before the one on show.
    undo: () =>
      captions.change(
        file,
        () => ({}),
        () => actions.undo(),
      ),
    zoomIn: () => zoom.by(zoomStep),
    zoomOut: () => zoom.by(1 / zoomStep),
    fit: zoom.fit,
  };
  return (command: Command) => void commands[command]();
}
