import { useMemo, useState } from 'preact/hooks';
import type { Item } from '../../../protocol/engine';
import type { Folder } from '../../kit/host';
import type { Mark } from '../../kit/picture-grid';
import { useDrafts } from '../../kit/use-drafts';
import { usePacedAnswer } from '../../kit/use-paced-answer';

export const uncaptionedMark: Mark = { icon: 'circle-large', label: 'uncaptioned' };
export const unreviewedMark: Mark = { icon: 'eye', label: 'unreviewed', tone: 'warning' };
export const draftMark: Mark = { icon: 'edit', label: 'with a draft', tone: 'warning' };

const marksFor = ({ keywords, sentences, unreviewed }: Item) => [
  ...(keywords.length + sentences.length === 0 ? [uncaptionedMark] : []),
  ...(unreviewed ? [unreviewedMark] : []),
];

/** The marks of the cells in view. A question for every frame of a scroll would pile up on a slow connection. */
export function useMarks(folder: Folder, revision: number) {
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
