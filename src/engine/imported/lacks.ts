/** Why items have no imported vector, in few lines however many they are. */

import { groupBy } from '../../captions/grouping';
import type { Problem } from '../../protocol/engine';
import type { Matches } from './matching';

const CAUSES = {
  unlisted: 'no usable shard lists the file',
  ambiguous: 'the name in the list is ambiguous, and could mean several files',
  repeated: 'the file is listed more than once, with vectors that differ',
  'not finite': 'the row holds NaN or infinity',
  zero: 'the row is all zeros',
  unread: 'the shard could not be read',
  unstored: 'it could not be added to the cache, whose disk may be full',
};

export interface Lack {
  cause: keyof typeof CAUSES;
  /** The row or the name concerned. */
  detail?: string;
}

/** Up to so many items with one cause get a line each. */
const MOST_LINES = 20;
const MOST_NAMED = 5;

const counted = (count: number) => count.toLocaleString('en');

export const whyLacking = ({ cause, detail }: Lack) => CAUSES[cause] + (detail ? ` (${detail})` : '');

export function problemsOfLacks(lacks: Map<string, Lack>, path: string): Problem[] {
  return [...groupBy(lacks, ([, { cause }]) => cause).values()].flatMap((group) => {
    group.sort(([a], [b]) => (a < b ? -1 : 1));
    if (group.length <= MOST_LINES)
      return group.map(([file, lack]) => ({
        file,
        path: file,
        message: `It has no imported vector: ${whyLacking(lack)}.`,
      }));
    const named = group.slice(0, MOST_NAMED).map(([file]) => file);
    const message = `${counted(group.length)} items have no imported vector: ${named.join(', ')} and others. For each, ${whyLacking(group[0][1])}.`;
    return { file: path, path, message };
  });
}

export function aboutUnmatched({ count, example }: Matches<unknown>['unmatched']): string {
  const rows = count === 1 ? '1 row names' : `${counted(count)} rows name`;
  return `${rows} no item of the folder${example === undefined ? '' : `, such as "${example}"`}.`;
}
