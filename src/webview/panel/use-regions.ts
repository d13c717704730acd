import { useLayoutEffect, useState } from 'preact/hooks';
import type { PageFolder } from '../kit/host';
import { useAnswer } from '../kit/use-answer';
import type { PanelCaption } from './use-caption';

/** A picture's regions: the one that the user has picked, and the one where the term pointed at applies. */
export function useRegions(
  folder: PageFolder,
  { item, picture, suggestions, regions }: PanelCaption,
  revision: number,
) {
  const { file } = item;
  const [index, pick] = useState<number>();
  const [pointed, point] = useState<string>();
  // Other pixels, or other features, make other regions.
  const cut = JSON.stringify(regions);
  useLayoutEffect(() => pick(undefined), [file, picture.modified, cut]);

  // A row that is taken from under the pointer never reports that the pointer has left.
  const listed = [...item.keywords, ...suggestions.map(({ term }) => term)];
  const term = listed.find((other) => other === pointed);
  const { value } = useAnswer(
    async () => (term === undefined || item.medium !== 'picture' ? undefined : folder.regionFor(file, term)),
    [file, term],
    [revision],
  );
  const lit = term !== undefined && value?.file === file ? value.box : undefined;
  return { picked: regions.find((region) => region.index === index), pick, term, lit, point };
}

export type Regions = ReturnType<typeof useRegions>;
