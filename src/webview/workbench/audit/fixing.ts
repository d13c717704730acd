import type { Fix } from '../../../protocol/audit';
import { counted } from '../../../protocol/wording';
import { announce } from '../../kit/announcer';
import { noun } from '../../kit/media';
import type { ViewProps } from '../view-props';
import { editFor, inheritanceOf } from './inheritance';
import type { Review } from './review';
import { type FindingRow, fixOf, jointFix, trashedBy } from './rows';

type FixingProps = Pick<ViewProps, 'folder' | 'actions'>;

async function write({ folder, actions }: FixingProps, rows: FindingRow[], fix: Fix): Promise<boolean> {
  if ('edits' in fix) return (await folder.write(fix.edits)).taken;
  if ('repair' in fix) return actions.repair(rows.flatMap(({ findings }) => findings));
  return trashCopies({ folder, actions }, rows, fix.trash);
}

/** Trashes nothing until each kept copy has what only the others say. */
async function trashCopies(
  { folder, actions }: FixingProps,
  rows: FindingRow[],
  trash: string[],
): Promise<boolean> {
  // This rejects if a copy has gone since the audit: it may be the one to keep.
  const items = await folder.items(rows.flatMap(({ copies }) => copies));
  const itemOf = new Map(items.map((item) => [item.file, item]));
  const trashed = new Set(trash);
  const edits = rows.map(({ copies }) => {
    const group = copies.flatMap((file) => itemOf.get(file) ?? []);
    const kept = group.find(({ file }) => !trashed.has(file));
    return kept ? inheritanceOf(kept, group).map(editFor) : [];
  });
  let latest: string | undefined;
  // One batch can set an item's sentences in only one language.
  for (let round = 0; edits.some(({ length }) => length > round); round++) {
    const { taken, batch } = await folder.write(edits.flatMap((own) => own[round] ?? []));
    if (!taken) return false;
    latest = batch ?? latest;
  }
  return actions.relocate(trash, 'trash', latest);
}

/** `kept` is the near-duplicate that stays. */
export function fixRow(page: FixingProps, review: Review, row: FindingRow, kept?: string): void {
  const fix = fixOf(row, kept);
  announce(fix?.label ?? 'This finding has no fix of one step.');
  if (fix) void review.fix(row.findings, fix, () => write(page, [row], fix));
}

/** As one batch, which the user sees first. `title` names the kind. */
export async function fixAll(
  page: FixingProps,
  review: Review,
  all: FindingRow[],
  title: string,
): Promise<void> {
  const joint = jointFix(all);
  if (!joint) return;
  const { rows, fix } = joint;
  const findings = rows.flatMap((row) => row.findings);
  if ('edits' in fix) return review.fix(findings, fix, () => page.actions.preview(title, fix.edits));

  const trashed = trashedBy(fix);
  const question =
    'trash' in fix
      ? `move ${counted(trashed.length, 'file')} to the trash?${rows[0].copies.length > 0 ? ' The kept copies gain what only these say.' : ''}`
      : `fix ${counted(findings.length, 'finding')}?`;
  const files = 'trash' in fix ? trashed : findings.flatMap(({ path, file }) => path ?? file ?? []);
  if (await page.actions.confirmFiles(`${title}: ${question}`, files))
    await review.fix(findings, fix, () => write(page, rows, fix));
}

/** Gives each near-duplicate the keywords that any of them has. */
export async function shareKeywords(
  { folder }: FixingProps,
  review: Review,
  copies: string[],
): Promise<void> {
  await review.fix([], { edits: [] }, async () => {
    const add = [...new Set((await folder.items(copies)).flatMap(({ keywords }) => keywords))];
    const { taken: isShared } = await folder.write([{ files: copies, add }]);
    if (isShared) announce(`${counted(copies.length, noun())} share ${counted(add.length, 'keyword')}.`);
    return isShared;
  });
}
