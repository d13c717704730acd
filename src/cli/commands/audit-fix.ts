/** `audit --fix`: makes the findings' fixes as one entry of the history. */

import type { Finding } from '../../protocol/audit';
import type { Engine, Problem } from '../../protocol/engine';
import { counted, listed, quoted } from '../../protocol/wording';
import { tell, tellAboutXmp, tellProblems, tellRefusals } from '../output';

/** Their fixes rest on a guess at the picture, or take away files or sound words. */
const RISKY: Finding['kind'][] = ['missing', 'doubtful', 'orphan', 'duplicate', 'outlier', 'too long'];
const onlyIfNamed = ({ kind }: Finding) => RISKY.includes(kind);

/** The editor gives the kept copy what only the other says. Here such a copy stays. */
async function withOwnWords(engine: Engine, findings: Finding[]): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const { kind, file, other } of findings) {
    if (kind !== 'duplicate' || !file || !other) continue;
    const [lesser, kept] = (await engine.items([file, other])).map((item) => [
      ...item.keywords,
      ...item.sentences,
    ]);
    const message = `Its caption says more than that of ${other}. Merge them in the Audit view.`;
    if (lesser.some((part) => !kept.includes(part))) problems.push({ file, path: file, message });
  }
  return problems;
}

/** Returns the findings that were fixed, or would be. */
export async function fixFindings(
  engine: Engine,
  findings: Finding[],
  { kind: named = [], dryRun }: { kind?: string[]; dryRun?: boolean },
): Promise<Finding[]> {
  const held = findings.filter((each) => each.fix && onlyIfNamed(each) && !named.includes(each.kind));
  const heldKinds = new Set(held.map(({ kind }) => kind));
  const due = findings.filter(({ kind, fix }) => fix && !heldKinds.has(kind));
  const refused = await withOwnWords(engine, due);
  const staying = new Set(refused.map(({ file }) => file));
  const edits = due.flatMap(({ fix }) => (fix && 'edits' in fix ? fix.edits : []));
  const repairs = due.filter(({ fix }) => fix && 'repair' in fix);
  const trash = due.flatMap(({ fix }) => (fix && 'trash' in fix ? fix.trash : []));
  const leaving = [...new Set(trash)].filter((file) => !staying.has(file));

  let joins: string | undefined;
  const note = (result: { batch?: string; refused: Problem[] }) => {
    joins = result.batch ?? joins;
    refused.push(...result.refused);
  };
  if (edits.length > 0) {
    const result = await engine.edit({ edits, dryRun, title: `Fix ${counted(due.length, 'finding')}` });
    note(result);
    if (result.xmp) tellAboutXmp();
  }
  if (repairs.length > 0) note(await engine.repair(repairs, [], { dryRun, joins }));
  if (leaving.length > 0 && !dryRun) note(await engine.relocate(leaving, 'trash', [], joins));

  (dryRun ? tellProblems : tellRefusals)(refused);
  if (held.length > 0)
    tell(
      `note: To fix ${listed([...heldKinds].map(quoted))} too, read those findings, and name each kind with --kind.`,
    );
  const failed = new Set(refused.map(({ file }) => file));
  return due.filter(({ file = '' }) => !failed.has(file));
}

const FROM_PICTURE = {
  write: 'describe <folder> --write" writes the missing captions',
  finish: 'describe <folder> --write --finish" finishes cut-off captions',
  replace: 'describe <folder> <file…> --write --replace" writes new captions for the pictures that you name',
};

/** Says how the findings that are left can be put right. */
export function tellRemedies(findings: Finding[], hasFixed = false): void {
  const fixable = findings.filter((each) => each.fix && !onlyIfNamed(each)).length;
  if (fixable > 0 && !hasFixed)
    tell(`--fix fixes ${counted(fixable, 'finding')}, and --fix --dry-run shows how.`);
  for (const way of new Set(findings.flatMap(({ fromPicture }) => fromPicture ?? [])))
    tell(`"captionwalk ${FROM_PICTURE[way]}.`);
}
