import type { Finding } from '../../../protocol/audit';
import { rowsOf } from './rows';

/** In the order in which they are listed. */
export const KINDS: Record<Finding['kind'], { title: string; icon: string; isForTraining?: true }> = {
  doubtful: { title: 'Probably wrong', icon: 'question' },
  missing: { title: 'Probably missing', icon: 'add' },
  spelling: { title: 'Spelling variants', icon: 'whole-word' },
  duplicate: { title: 'Near-duplicates', icon: 'copy' },
  outlier: { title: 'Outliers', icon: 'telescope' },
  orphan: { title: 'Sidecars without a file', icon: 'file' },
  empty: { title: 'Empty captions', icon: 'file', isForTraining: true },
  'byte order mark': { title: 'Byte order marks', icon: 'file-binary', isForTraining: true },
  'later lines': { title: 'Text after the first line', icon: 'newline', isForTraining: true },
  'mixed extensions': { title: 'Mixed extensions', icon: 'files', isForTraining: true },
  'shared stem': { title: 'Shared stems', icon: 'files', isForTraining: true },
  'trigger word': { title: 'Trigger word', icon: 'key', isForTraining: true },
};

/** The kinds that have findings, and then the dismissed. */
export function sectionsOf(open: Finding[], dismissed: Finding[]) {
  const rows = rowsOf(open);
  return [
    ...Object.entries(KINDS).map(([kind, { title, icon }]) => ({
      title,
      icon,
      rows: rows.filter(({ finding }) => finding.kind === kind),
      areDismissed: false,
    })),
    { title: 'Dismissed', icon: 'eye-closed', rows: rowsOf(dismissed), areDismissed: true },
  ].filter((section) => section.rows.length > 0);
}
