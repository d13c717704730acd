import { useMemo, useState } from 'preact/hooks';
import { isUncaptioned } from '../../../protocol/editing';
import type { Item } from '../../../protocol/engine';
import type { Badge } from '../../kit/grid/picture-grid';
import type { PageFolder } from '../../kit/host';
import { useDrafts } from '../../kit/input/drafts';
import { usePacedAnswer } from '../../kit/use-answer';

export const uncaptionedMark: Badge = { icon: 'circle-large', label: 'uncaptioned' };
export const unreviewedMark: Badge = { icon: 'eye', label: 'unreviewed', tone: 'warning' };
export const draftMark: Badge = { icon: 'edit', label: 'with a draft', tone: 'warning' };

const marksFor = (item: Item) => [
  ...(isUncaptioned(item) ? [uncaptionedMark] : []),
  ...(item.unreviewed ? [unreviewedMark] : []),
];

/** The marks of the cells in view. A question for every frame of a scroll would pile up on a slow connection. */
export function useMarks(folder: PageFolder, revision: number) {
  const [inView, onView] = useState<string[]>([]);
  const version = useMemo(() => [inView, revision], [inView, revision]);
  const { value } = usePacedAnswer(
    async () => new Map((await folder.items(inView)).map((item) => [item.file, marksFor(item)])),
    [folder],
    version,
  );
  const drafts = useDrafts(folder, revision).all();
  const drafted = useMemo(
    () => new Set(drafts.flatMap(({ files }) => files)),
    [drafts.map(({ id, files }) => id + files[0]).join()],
  );
  const marksOf = (file: string) => [...(value?.get(file) ?? []), ...(drafted.has(file) ? [draftMark] : [])];
  return { onView, marksOf };
}
