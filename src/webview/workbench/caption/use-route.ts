import { useMemo, useRef } from 'preact/hooks';
import { isUncaptioned } from '../../../protocol/editing';
import { usePacedAnswer } from '../../kit/use-paced-answer';
import type { ViewProps } from '../view-props';
import type { Captions } from './caption-actions';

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

  // Known ahead, since what is typed right after the key must go to the picture that it leads to.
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

export type ItemRoute = ReturnType<typeof useRoute>;
