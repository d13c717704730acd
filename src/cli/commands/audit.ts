import { InvalidArgumentError, Option } from 'commander';
import { isDocument } from '../../engine/index';
import { FINDING_KINDS, type Finding, type FindingKind } from '../../protocol/audit';
import type { Engine } from '../../protocol/engine';
import { collectionCommand, type RecordOptions, withCaptions, withEngine, withRecords } from '../collection';
import { isRecords, positiveInteger } from '../options';
import { printRows, tell } from '../output';
import { tellWhyEmpty } from '../selection';

type AuditOptions = RecordOptions & {
  top?: number;
  kind?: FindingKind[];
  training?: boolean;
  strict?: boolean;
};

const NEED_NO_MEDIA: FindingKind[] = ['spelling', 'orphan', 'alt text'];
const NEED_WORD_MODEL: FindingKind[] = ['missing', 'doubtful'];

const NOTHING = 'Nothing was found.';

type Printed = Omit<Finding, 'id' | 'evidence'> & { attribute?: string };

function addKind(typed: string, earlier: FindingKind[] = []): FindingKind[] {
  const kind = FINDING_KINDS.find((each) => each === typed);
  if (!kind) throw new InvalidArgumentError(`Choose from ${FINDING_KINDS.join(', ')}.`);
  return [...earlier, kind];
}

export const auditCommand = collectionCommand(
  'audit',
  'list what is probably wrong with the captions, items or records',
  [
    'captionwalk audit photos --top 50',
    'captionwalk audit photos --kind duplicate --json',
    'captionwalk audit site --kind "alt text" --strict',
    'captionwalk audit dataset --training',
    'captionwalk audit penguins.csv --kind outlier',
  ],
)
  .option('--top <n>', 'how many findings (default: all)', positiveInteger)
  .option('--kind <name>', `only these: ${FINDING_KINDS.join(', ')} (repeatable)`, addKind)
  .addOption(new Option('--training', 'check for what trips a trainer instead').conflicts('kind'))
  .option('--strict', 'exit with status 1 if anything is found, or a page cannot be checked')
  .action((folder: string, options: AuditOptions) => {
    const { training, kind: kinds } = options;
    if (isRecords(folder)) {
      return withRecords(folder, options, async (records) => {
        const findings = records.audit().filter(({ kind }) => kinds?.includes(kind) ?? true);
        await print(findings, options, 'Record');
        if (findings.length === 0) tell(NOTHING);
      });
    }
    const job = async (engine: Engine) => {
      const findings = await (training ? engine.checkForTraining() : engine.audit({ kinds }));
      await print(findings, options, 'File');
      const checksPages = !training && (kinds?.includes('alt text') ?? true);
      if (options.strict && checksPages && (await engine.problems()).some(({ path }) => isDocument(path)))
        process.exitCode = 1;
      if (findings.length > 0) return;
      // Pages need not be items, nor show any.
      if (kinds?.includes('alt text')) tell(NOTHING);
      else await tellWhyEmpty(engine, options, NOTHING);
    };
    if (training || kinds?.every((kind) => NEED_NO_MEDIA.includes(kind)))
      return withCaptions(folder, options, job);
    const needsWords = kinds?.some((kind) => NEED_WORD_MODEL.includes(kind)) ?? true;
    return withEngine(folder, { ...options, meanings: needsWords ? 'named' : 'none' }, (engine, settled) =>
      settled().then(() => job(engine)),
    );
  });

async function print(findings: Printed[], options: AuditOptions, heading: string): Promise<void> {
  if (options.strict && findings.length > 0) process.exitCode = 1;
  const rows = findings
    .slice(0, options.top)
    .map(({ kind, file = null, term = null, other = null, score, reason, attribute, line }) => ({
      kind,
      file,
      term,
      other,
      score,
      reason,
      ...(line !== undefined && { line }),
      ...(heading === 'Record' && { attribute: attribute ?? null }),
    }));
  await printRows(rows, options, [
    { heading: 'Score', cell: (row) => row.score.toFixed(2), align: 'right' },
    { heading: 'Kind', cell: (row) => row.kind },
    { heading, cell: ({ file, line }) => (line ? `${file}:${line}` : (file ?? '')) },
    { heading: 'Reason', cell: (row) => row.reason },
  ]);
}
