/** Sorts findings into the Audit view's sections and rows, and finds each row's fix. */
import type { Finding, Fix } from '../../../protocol/audit';

/** In the order in which they are listed. */
export const KINDS: Record<Finding['kind'], { title: string; icon: string; isForTraining?: true }> = {
  doubtful: { title: 'Probably wrong', icon: 'question' },
  missing: { title: 'Probably missing', icon: 'add' },
  spelling: { title: 'Spelling variants', icon: 'whole-word' },
  alias: { title: 'Aliases', icon: 'arrow-swap' },
  'unknown tag': { title: 'Not in the tag list', icon: 'tag' },
  duplicate: { title: 'Near-duplicates', icon: 'copy' },
  outlier: { title: 'Outliers', icon: 'telescope' },
  orphan: { title: 'Sidecars without a file', icon: 'file' },
  'alt text': { title: 'Alt text', icon: 'file-media' },
  'no caption': { title: 'No caption', icon: 'circle-slash', isForTraining: true },
  'unread caption': { title: 'Captions a trainer misses', icon: 'eye-closed', isForTraining: true },
  empty: { title: 'Empty captions', icon: 'file', isForTraining: true },
  'byte order mark': { title: 'Byte order marks', icon: 'file-binary', isForTraining: true },
  'later lines': { title: 'Text after the first line', icon: 'newline', isForTraining: true },
  'mixed extensions': { title: 'Mixed extensions', icon: 'files', isForTraining: true },
  'shared stem': { title: 'Shared stems', icon: 'files', isForTraining: true },
  refusal: { title: 'Refusals', icon: 'error', isForTraining: true },
  preamble: { title: 'Preambles', icon: 'comment', isForTraining: true },
  'cut off': { title: 'Cut off', icon: 'ellipsis', isForTraining: true },
  'too long': { title: 'Too long', icon: 'symbol-ruler', isForTraining: true },
  repeated: { title: 'Repeated captions', icon: 'copy', isForTraining: true },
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

/** A line of the review list: one finding, or all the pairs that make up a group of near-duplicates. */
export interface FindingRow {
  /** The best of `findings`, which gives the row its id, kind and reason. */
  finding: Finding;
  findings: Finding[];
  /** A group's near-duplicates, with the best one to keep first. Empty for other findings. */
  copies: string[];
}

type LabelledFix = NonNullable<Finding['fix']>;

export const trashedBy = (fix: Fix | undefined) => (fix && 'trash' in fix ? fix.trash : []);

/** Keeps the order of the findings: a group stands where its best pair did. */
export function rowsOf(findings: Finding[]): FindingRow[] {
  const groups = new Map<string, string[]>();
  for (const { kind, file, other } of findings) {
    if (kind !== 'duplicate' || !file || !other) continue;
    const [larger, smaller] = [file, other]
      .map((copy) => groups.get(copy) ?? [copy])
      .sort((a, b) => b.length - a.length);
    if (larger === smaller) continue;
    for (const copy of smaller) larger.push(copy);
    for (const copy of [larger[0], ...smaller]) groups.set(copy, larger);
  }

  const rows = new Map<Finding | string[], FindingRow>();
  for (const finding of findings) {
    const copies = finding.kind === 'duplicate' ? groups.get(finding.file ?? '') : undefined;
    const row = rows.get(copies ?? finding) ?? { finding, findings: [], copies: copies ?? [] };
    row.findings.push(finding);
    rows.set(copies ?? finding, row);
  }
  for (const row of rows.values()) {
    if (row.copies.length === 0) continue;
    const worse = new Set(row.findings.flatMap(({ fix }) => trashedBy(fix)));
    row.copies.sort((a, b) => Number(worse.has(a)) - Number(worse.has(b)));
  }
  return [...rows.values()];
}

/** For near-duplicates, the fix trashes all but `kept`. */
export function fixOf({ finding, copies }: FindingRow, kept = copies[0]): LabelledFix | undefined {
  if (copies.length === 0) return finding.fix;
  const trash = copies.filter((copy) => copy !== kept);
  return { label: `Keep one, trash the other${trash.length > 1 ? ` ${trash.length}` : ''}`, trash };
}

/** One batch holds one sort of fix, so this takes the rows whose fix is of the same sort as the first. */
export function jointFix(rows: FindingRow[]): { rows: FindingRow[]; fix: Fix } | undefined {
  const fixable = rows.flatMap((row) => {
    const fix = fixOf(row);
    return fix ? { row, fix } : [];
  });
  const sort = ['edits', 'trash', 'repair'].find((key) => key in (fixable.at(0)?.fix ?? {}));
  if (!sort) return undefined;
  const alike = fixable.filter(({ fix }) => sort in fix);
  const joined = (fix: Fix) => ({ rows: alike.map(({ row }) => row), fix });
  if (sort === 'trash') return joined({ trash: alike.flatMap(({ fix }) => trashedBy(fix)) });
  if (sort === 'repair') return joined({ repair: true });
  return joined({ edits: alike.flatMap(({ fix }) => ('edits' in fix ? fix.edits : [])) });
}

export const pictureOf = ({ finding: { kind, file, evidence } }: FindingRow) =>
  kind === 'orphan' || kind === 'alt text' ? evidence.at(0) : file;

export function headingOf({ finding: { kind, file, path, line, term, other }, copies }: FindingRow): string {
  if (copies.length > 0) return `${copies[0]} and ${copies.length - 1} more`;
  if (line) return `${path}:${line}`;
  if (kind === 'spelling') return `${term} → ${other}`;
  return [term, file ?? path].filter(Boolean).join(' · ');
}
