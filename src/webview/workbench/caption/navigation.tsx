/** Going from item to item in the Caption view: the order, reading ahead, the commands and their buttons. */

import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { isUncaptioned } from '../../../protocol/editing';
import { mediumOf } from '../../../protocol/file-kinds';
import { announce } from '../../kit/announcer';
import { IconButton } from '../../kit/controls';
import { useViewHistory } from '../../kit/history';
import { usePacedAnswer } from '../../kit/hooks';
import { baseName, capital, isPlayable, noun } from '../../kit/media';
import type { ViewProps } from '../views';
import type { CaptionActions, Captions } from './caption-actions';
import { type Command, control } from './keys';
import { type Pictures, type Zoom, zoomStep } from './stage';

/**
 * The way through the gallery's listing. Captioning changes what a filter matches and how keyword counts sort,
 * so the order is the one that the view opened with: Previous always leads back to the picture just left.
 */
export function useRoute({ folder, directory, listing, status }: ViewProps, captions: Captions) {
  const { files: listed, overall, current, where, sort, reverse } = listing;
  const kept = useRef<string[]>([]);
  const files = useMemo(() => {
    if (!where.trim() && sort === 'name') return listed;
    const present = new Set(overall?.files);
    kept.current = [...new Set([...kept.current.filter((file) => present.has(file)), ...listed])];
    return kept.current;
  }, [listed, where, sort, reverse]);
  const index = useMemo(() => (current === undefined ? -1 : files.indexOf(current)), [files, current]);

  // The next uncaptioned item is found ahead, since what is typed right after the key must go to that item.
  const { value: blank } = usePacedAnswer(
    async () => new Set(await folder.select({ paths: [directory], where: 'uncaptioned' })),
    [folder, directory],
    status ? status.items - status.captioned : 0,
  );
  const lacksCaption = (file: string) => {
    const item = captions.of(file)?.item;
    return item ? isUncaptioned(item) : blank?.has(file);
  };
  const nextUncaptioned = useMemo(
    () => [...files.slice(index + 1), ...files.slice(0, Math.max(0, index))].find(lacksCaption),
    [files, index, blank],
  );

  const at = (offset: number): string | undefined => files[index + offset];
  return { count: files.length, index, previous: at(-1), next: at(1), afterNext: at(2), nextUncaptioned };
}

type ItemRoute = ReturnType<typeof useRoute>;

/** Keeps the current picture, and then those a key away from it, ready and up to date. */
export function usePrefetch(
  { folder, revision }: ViewProps,
  { captions, pictures }: { captions: Captions; pictures: Pictures },
  file: string,
  { next, nextUncaptioned, afterNext, previous }: ItemRoute,
): void {
  const near = [...new Set([file, next, nextUncaptioned, afterNext, previous].flatMap((one) => one ?? []))];

  // Items are prepared one at a time, so that holding a key down queues no work for those passed over.
  function oneByOne(prepare: (file: string) => Promise<void>) {
    let wanted = true;
    void (async () => {
      for (const one of near) if (wanted) await prepare(one);
    })();
    return () => {
      wanted = false;
    };
  }

  useLayoutEffect(
    () => oneByOne(async (one) => (isPlayable(one) ? undefined : pictures.fetch(one))),
    [near.join('\n')],
  );
  useLayoutEffect(
    () =>
      oneByOne(async (one) => {
        await captions.read(one);
        if (captions.of(one)?.item.indexed !== false) return;
        await folder.focus(one).catch(() => {});
        await captions.read(one);
      }),
    [captions, near.join('\n')],
  );
  usePacedAnswer(() => Promise.all(near.map((one) => captions.read(one))), [], revision);
}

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

interface StepBarProps {
  file: string;
  route: ItemRoute;
  unreviewed: boolean | undefined;
  run(command: Command): void;
}

export function StepBar({ file, route, unreviewed, run }: StepBarProps) {
  const button = (command: Command, icon: string, label: string, unavailable = false) => (
    <IconButton icon={icon} label={label} unavailable={unavailable} onClick={() => run(command)} />
  );
  return (
    <div class="step-bar">
      {button('previous', 'arrow-left', 'Previous (Page Up)', !route.previous)}
      {button('next', 'arrow-right', 'Next (Page Down)', !route.next)}
      {button(
        'nextUncaptioned',
        'debug-step-over',
        'Next Uncaptioned (Shift+Page Down)',
        !route.nextUncaptioned,
      )}
      <h2 class="term" title={file}>
        <bdi>{baseName(file)}</bdi>
      </h2>
      {route.index >= 0 && (
        <span class="figure quiet">
          {(route.index + 1).toLocaleString('en')} of {route.count.toLocaleString('en')}
        </span>
      )}
      {unreviewed && <span class="badge">Unreviewed</span>}
      <span class="gap" />
      {!isPlayable(file) && button('zoomOut', 'zoom-out', 'Zoom Out (−)')}
      {!isPlayable(file) && button('zoomIn', 'zoom-in', 'Zoom In (+)')}
      {button('findSimilar', 'search', `Find Similar (${control}+F)`)}
      {mediumOf(file) !== 'document' && (
        // biome-ignore lint/a11y/noStaticElementInteractions: leaving the box would save the half sentence to continue.
        <span onMouseDown={(event) => event.preventDefault()}>
          {button('suggestCaption', 'quote', `Suggest Caption (${control}+G)`)}
        </span>
      )}
      {button('copy', 'copy', `Copy From the Previous ${capital(noun())} (${control}+D)`)}
      {button('review', 'pass', `Mark as Reviewed and Go On (${control}+Enter)`)}
    </div>
  );
}
