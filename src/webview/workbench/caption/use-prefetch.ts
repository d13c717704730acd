import { useLayoutEffect } from 'preact/hooks';
import { lasts } from '../../kit/media';
import { usePacedAnswer } from '../../kit/use-paced-answer';
import type { ViewProps } from '../view-props';
import type { Captions } from './caption-actions';
import type { Pictures } from './pictures';
import type { ItemRoute } from './use-route';

/** Keeps the current picture, and then those a key away from it, ready and up to date. */
export function usePrefetch(
  { folder, revision }: ViewProps,
  { captions, pictures }: { captions: Captions; pictures: Pictures },
  file: string,
  { next, nextUncaptioned, afterNext, previous }: ItemRoute,
): void {
  const near = [...new Set([file, next, nextUncaptioned, afterNext, previous].flatMap((one) => one ?? []))];

  // One at a time, so that holding a key down queues no work for the pictures flown past.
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
    () => oneByOne(async (one) => (lasts(one) ? undefined : pictures.fetch(one))),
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
