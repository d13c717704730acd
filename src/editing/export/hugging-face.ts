/** What Hugging Face's `datasets` needs of a `metadata` table beyond its columns. */

import { commonest } from '../../captions/grouping';
import { mediumOf } from '../../protocol/file-kinds';
import type { Exported } from './exported';

/** The words that `datasets` takes for a split, in the name of a file or a directory. */
const SPLIT =
  /(?:^|[-._ 0-9/])(?:train(?:ing)?|validation|valid|dev|val|test(?:ing)?|eval(?:uation)?)[-._ 0-9/]/;
const BUILDERS = { picture: 'imagefolder', sound: 'audiofolder', clip: 'videofolder', document: undefined };

/** The items that `datasets` can load from one table, which names them from `directory`, and what to tell the user. */
export function loadable(items: Exported[], directory: string): { items: Exported[]; notes: string[] } {
  const notes: string[] = [];
  const leaveOut = (all: Exported[], isKept: (item: Exported) => boolean, reason: string) => {
    const [kept, first] = [all.filter(isKept), all.find((item) => !isKept(item))];
    if (!first || kept.length === 0) return all;
    const more = all.length - kept.length - 1;
    notes.push(`Left out ${first.file}${more > 0 ? ` and ${more} more` : ''}, since ${reason}`);
    return kept;
  };
  const below = leaveOut(
    items,
    ({ file }) => !file.startsWith('../'),
    'a metadata table can name only the files below it.',
  );
  const media = below.map(({ file }) => mediumOf(file)).filter((medium) => BUILDERS[medium]);
  // Pictures come first, so that they win a tie.
  const medium = commonest([
    ...media.filter((each) => each === 'picture'),
    ...media.filter((each) => each !== 'picture'),
  ])?.value;
  if (!medium) return { items: below, notes };
  const kept = leaveOut(
    below,
    ({ file }) => mediumOf(file) === medium,
    `datasets would load every row as a ${medium}. Export those apart, or under a name other than "metadata".`,
  );
  if (kept.some(({ file }) => SPLIT.test(file))) {
    const call = `load_dataset("${BUILDERS[medium]}", data_files={"train": ${JSON.stringify(`${directory}/**`)}})`;
    notes.push(
      `With data_dir, datasets takes names such as "train" for splits and ignores this table. Use ${call}.`,
    );
  }
  return { items: kept, notes };
}
