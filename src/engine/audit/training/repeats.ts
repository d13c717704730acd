/** Tells one picture's caption, pasted on others, from a label that many pictures rightly share. */

import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../../captions/attempt';
import { groupBy } from '../../../captions/grouping';
import { sentenceWords } from '../../../captions/text/sentence-terms';
import { isTrainedOn } from '../../../scan/training-files';
import type { TrainingCaption, TrainingSubset } from './training-set';
import { refusalFault } from './wording-faults';

const FEWEST_PICTURES = 3;
/** In words. A class caption, such as "a photo of ohwx dog", is never longer than `most`. */
const LABEL = { least: 5, most: 12 };
/** A directory with more shared labels than this is labelled by class. */
const MOST_SLIPS = 3;
/** A label on more of a directory than this is its class caption. */
const CLASS_SHARE = 2 / 3;

/** Copies of one picture rightly share its caption. */
function areDifferent(group: TrainingCaption[], folder: string): boolean {
  const seen = new Set<string | undefined>();
  return group.some(({ entry }) => {
    seen.add(attempt(() => hash('sha256', readFileSync(join(folder, entry.file)))));
    return seen.size >= FEWEST_PICTURES;
  });
}

/** The groups of pictures that have one caption too specific for them all. */
export function pastedIn({ captions }: TrainingSubset, folder: string): TrainingCaption[][] {
  const own = captions.filter(({ entry, text }) => text && isTrainedOn(entry.file) && !refusalFault(text));
  const groups = [...groupBy(own, ({ text }) => sentenceWords(text).join(' ')).values()];
  const shared = groups.filter(({ length }) => length >= FEWEST_PICTURES);
  const single = groups.filter(({ length }) => length === 1).length;
  return shared.filter((group) => {
    const words = sentenceWords(group[0].text).length;
    const standsOut =
      shared.length <= MOST_SLIPS &&
      group.length <= CLASS_SHARE * own.length &&
      2 * single >= own.length - group.length;
    return (words > LABEL.most || (words >= LABEL.least && standsOut)) && areDifferent(group, folder);
  });
}
