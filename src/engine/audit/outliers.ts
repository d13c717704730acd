import type { Entry } from '../../captions/entry';
import type { Collection } from '../../collection/collection';
import type { Finding } from '../../protocol/audit';
import { mediumOf } from '../../protocol/file-kinds';
import { outliersAmong } from '../../suggest/audit/outliers';
import { finding } from './finding';

const REASONS = {
  picture: 'It looks like no other picture of the collection.',
  sound: 'It sounds like no other sound of the collection.',
  clip: 'It looks like no other clip of the collection.',
  document: 'It is about something that no other document of the collection is.',
};

export function outliers({ graph, config }: Collection, own: Entry[]): Finding[] {
  const files = config.regional ? [] : own.map(({ file }) => file);
  return outliersAmong(graph, files).map(({ file, score, nearest }) =>
    finding({
      kind: 'outlier',
      file,
      score,
      reason: REASONS[mediumOf(file)],
      evidence: nearest,
      // A stray file in a data set is litter. A page on a new subject is somebody's work.
      fix: mediumOf(file) === 'document' ? undefined : { label: `Move ${file} to the trash`, trash: [file] },
    }),
  );
}
