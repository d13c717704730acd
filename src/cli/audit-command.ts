import { InvalidArgumentError, Option } from 'commander';
import { FINDING_KINDS, type Finding, type FindingKind } from '../protocol/audit';
import type { Engine } from '../protocol/engine';
import { type FolderOptions, folderCommand, positiveInteger } from './options';
import { printRows } from './output';
import { tellWhyEmpty } from './selection';
import { withCaptions, withEngine } from './with-engine';

type AuditOptions = FolderOptions & { top?: number; kind?: FindingKind[]; training?: boolean };

const NEED_NO_PICTURES: FindingKind[] = ['spelling', 'orphan'];

function addKind(typed: string, earlier: FindingKind[] = []): FindingKind[] {
  const kind = FINDING_KINDS.find((each) => each === typed);
  if (!kind) throw new InvalidArgumentError(`Choose from ${FINDING_KINDS.join(', ')}.`);
  return [...earlier, kind];
}

export const auditCommand = folderCommand(
  'audit',
  'list what is probably wrong with the captions and pictures',
  [
    'captionwalk audit photos --top 50',
    'captionwalk audit photos --kind duplicate --json',
    'captionwalk audit dataset --training',
  ],
)
  .option('--top <n>', 'how many findings (default: all)', positiveInteger)
  .option('--kind <name>', `only these: ${FINDING_KINDS.join(', ')} (repeatable)`, addKind)
  .addOption(new Option('--training', 'check for what trips a trainer instead').conflicts('kind'))
  .action((folder: string, options: AuditOptions) => {
    const { training, kind: kinds } = options;
    const job = async (engine: Engine) =>
      print(engine, await (training ? engine.checkForTraining() : engine.audit({ kinds })), options);
    if (training || kinds?.every((kind) => NEED_NO_PICTURES.includes(kind)))
      return withCaptions(folder, options, job);
    return withEngine(folder, options, (engine, settled) => settled().then(() => job(engine)));
  });

async function print(engine: Engine, findings: Finding[], options: AuditOptions): Promise<void> {
  const rows = findings
    .slice(0, options.top)
    .map(({ kind, file = null, term = null, other = null, score, reason }) => ({
      kind,
      file,
      term,
      other,
      score,
      reason,
    }));
  await printRows(rows, options, [
    { heading: 'Score', cell: (row) => row.score.toFixed(2), align: 'right' },
    { heading: 'Kind', cell: (row) => row.kind },
    { heading: 'File', cell: (row) => row.file ?? '' },
    { heading: 'Reason', cell: (row) => row.reason },
  ]);
  if (rows.length === 0) await tellWhyEmpty(engine, options, 'Nothing was found.');
}
