import { InvalidArgumentError, Option } from 'commander';
import { isDocument } from '../../engine/index';
import { FINDING_KINDS, type Finding, type FindingKind, TRAINING_KINDS } from '../../protocol/audit';
import type { CallProgress } from '../../protocol/calls';
import type { Engine } from '../../protocol/engine';
import { counted, settingLine } from '../../protocol/wording';
import { dryRunOption } from '../batch';
import { collectionCommand, type RecordOptions, withCaptions, withEngine, withRecords } from '../collection';
import { isRecords, positiveInteger } from '../options';
import { type OutputColumn, printLines, printRows, table, tell, terminalBar } from '../output';
import { tellWhyEmpty } from '../selection';
import { fixFindings, tellRemedies } from './audit-fix';

type AuditOptions = RecordOptions & {
  top?: number;
  kind?: Finding['kind'][];
  maxTokens?: number;
  fix?: boolean;
  dryRun?: boolean;
  training?: boolean;
  strict?: boolean;
  stream?: boolean;
};

const NEED_NO_MEDIA: FindingKind[] = ['spelling', 'alias', 'unknown tag', 'orphan', 'alt text'];
const NEED_WORD_MODEL: FindingKind[] = ['missing', 'doubtful'];

const NOTHING = 'Nothing was found.';

type Printed = Omit<Finding, 'id' | 'evidence'> & { attribute?: string };

const isForTraining = (kind: string) => TRAINING_KINDS.some((each) => each === kind);

function addKind(typed: string, earlier: Finding['kind'][] = []): Finding['kind'][] {
  const kind = [...FINDING_KINDS, ...TRAINING_KINDS].find((each) => each === typed);
  if (kind) return [...earlier, kind];
  throw new InvalidArgumentError(
    `Choose from ${FINDING_KINDS.join(', ')}, or with --training from ${TRAINING_KINDS.join(', ')}.`,
  );
}

function checkOptions(folder: string, { training, kind = [], maxTokens, fix, dryRun }: AuditOptions): void {
  const stray = kind.find((each) => isForTraining(each) !== Boolean(training));
  if (stray) throw new Error(`The kind "${stray}" ${training ? 'does not go with' : 'needs'} --training.`);
  if (maxTokens && !training) throw new Error('--max-tokens needs --training.');
  if (dryRun && !fix) throw new Error('--dry-run needs --fix.');
  if (fix && isRecords(folder)) throw new Error('--fix never changes a table of records.');
}

export const auditCommand = collectionCommand(
  'audit',
  'list what is probably wrong with the captions, items or records',
  [
    'captionwalk audit photos --top 50',
    'captionwalk audit photos --kind duplicate --json',
    'captionwalk audit site --kind "alt text" --strict',
    'captionwalk audit dataset --training',
    'captionwalk audit dataset --training --fix --dry-run',
    'captionwalk audit penguins.csv --kind outlier',
  ],
)
  .option('--top <n>', 'how many findings (default: all)', positiveInteger)
  .option('--kind <name>', `only these: ${FINDING_KINDS.join(', ')} (repeatable)`, addKind)
  .addOption(
    new Option('--stream', 'print each finding as it is found, not best first at the end').conflicts([
      'top',
      'fix',
    ]),
  )
  .option('--training', 'check for what trips a trainer instead, and give the settings that it needs')
  .option(
    '--max-tokens <n>',
    "the trainer's limit (default: the one that holds most captions)",
    positiveInteger,
  )
  .option('--fix', 'make the sure fixes as one batch, or those of the kinds that --kind names')
  .addOption(dryRunOption)
  .option('--strict', 'exit with status 1 if anything is found, or a page cannot be checked')
  .action((folder: string, options: AuditOptions) => {
    checkOptions(folder, options);
    const { training, maxTokens } = options;
    const kinds = options.kind as FindingKind[] | undefined;
    if (isRecords(folder)) {
      return withRecords(folder, options, async (records) => {
        const findings = records.audit().filter(({ kind }) => kinds?.includes(kind) ?? true);
        await printerFor(options, 'Record')(findings);
        if (findings.length === 0) tell(NOTHING);
      });
    }
    const job = async (engine: Engine) => {
      const printed = new Set<string>();
      const print = printerFor(options, 'File');
      const printNew = (findings: Finding[]) => {
        const news = findings.filter(({ id }) => !printed.has(id));
        for (const { id } of news) printed.add(id);
        return print(news);
      };
      const all = await (training
        ? engine.checkForTraining(undefined, { maxTokens })
        : audited(engine, kinds, options.stream ? printNew : undefined));
      const findings = all.filter(({ kind }) => options.kind?.includes(kind) ?? true);
      if (options.fix) await fix(engine, findings, options);
      else await printNew(findings);
      if (training && !options.fix) tellRemedies(findings);
      const checksPages = !training && (kinds?.includes('alt text') ?? true);
      if (options.strict && checksPages && (await engine.problems()).some(({ path }) => isDocument(path)))
        process.exitCode = 1;
      if (findings.length === 0) await tellNothing(engine);
      if (training) await tellAdvice(engine);
    };
    const tellNothing = async (engine: Engine) => {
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

/** Gives findings to `print` as they come. With nothing to print meanwhile, a bar shows how far it is. */
async function audited(
  engine: Engine,
  kinds: FindingKind[] | undefined,
  print?: (findings: Finding[]) => Promise<void>,
): Promise<Finding[]> {
  const bar = terminalBar('auditing {bar} {value}/{total}, {found} so far (--stream prints them)');
  let found = 0;
  let printing = Promise.resolve();
  function onProgress(update: CallProgress): void {
    if (!('findings' in update)) return;
    found += update.findings.length;
    if (print) printing = printing.then(() => print(update.findings));
    else if (update.checked?.total) {
      const { done, total } = update.checked;
      const payload = { found: counted(found, 'finding') };
      if (!bar.isActive) bar.start(total, done, payload);
      bar.setTotal(total);
      bar.update(done, payload);
    }
  }
  try {
    return await engine.audit({ kinds, ...((print || process.stderr.isTTY) && { onProgress }) });
  } finally {
    bar.stop();
    await printing;
  }
}

async function tellAdvice(engine: Engine): Promise<void> {
  const { settings, notes } = await engine.trainingAdvice();
  for (const note of notes) tell(`note: ${note}`);
  if (settings.length > 0) tell('Settings for kohya:');
  for (const setting of settings) tell(`  ${settingLine(setting)}  # ${setting.reason}`);
}

async function fix(engine: Engine, findings: Finding[], options: AuditOptions): Promise<void> {
  const fixed = await fixFindings(engine, findings.slice(0, options.top), options);
  const rows = fixed.map((finding) => ({ ...rowOf(finding), fix: finding.fix?.label }));
  await printRows(rows, options, [
    { heading: 'Kind', cell: (row) => row.kind },
    { heading: 'File', cell: (row) => row.file ?? '' },
    { heading: 'Fix', cell: (row) => row.fix ?? '' },
  ]);
  const done = `${fixed.length} of ${counted(findings.length, 'finding')}`;
  if (options.dryRun) tell(`${done} would be fixed. Nothing was written.`);
  else tell(`Fixed ${done}.${fixed.length > 0 ? ' "captionwalk undo" takes that back.' : ''}`);
  const ids = new Set(options.dryRun ? [] : fixed.map(({ id }) => id));
  const left = findings.filter(({ id }) => !ids.has(id));
  tellRemedies(left, true);
  if (options.strict && left.length > 0) process.exitCode = 1;
}

const rowOf = ({ kind, file, term, other, score, reason, line }: Printed) => ({
  kind,
  file: file ?? null,
  term: term ?? null,
  other: other ?? null,
  score,
  reason,
  ...(line !== undefined && { line }),
});

/** What it gives may be called again and again, with more findings. A stream has no headings. */
function printerFor(options: AuditOptions, heading: string): (findings: Printed[]) => Promise<void> {
  // A program may want every pair of copies. A person needs to hear of each lesser copy once.
  const copies = new Set<string | undefined>();
  const isNews = ({ kind, file }: Printed) => kind !== 'duplicate' || (!copies.has(file) && copies.add(file));
  const columns: OutputColumn<ReturnType<typeof rowOf>>[] = [
    { heading: 'Score', cell: (row) => row.score.toFixed(2), align: 'right' },
    { heading: 'Kind', cell: (row) => row.kind },
    { heading, cell: ({ file, line }) => (line ? `${file}:${line}` : (file ?? '')) },
    { heading: 'Reason', cell: (row) => row.reason },
  ];
  return (findings) => {
    if (options.strict && findings.length > 0) process.exitCode = 1;
    const shown = findings.slice(0, options.top).filter((finding) => options.json || isNews(finding));
    const rows = shown.map((finding) => ({
      ...rowOf(finding),
      ...(heading === 'Record' && { attribute: finding.attribute ?? null }),
    }));
    if (options.stream && !options.json) return printLines(table(columns, rows).slice(1));
    return printRows(rows, options, columns);
  };
}
