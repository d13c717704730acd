import { isAbsolute } from 'node:path';
import { rememberVectors } from '../../engine/imported/remembered';
import type { Engine, FeatureKind, Status } from '../../protocol/engine';
import type { Records } from '../../protocol/records';
import {
  collectionCommand,
  ffmpegLack,
  type RecordOptions,
  showsPictures,
  withEngine,
  withRecords,
} from '../collection';
import { isRecords } from '../options';
import { type OutputColumn, printable, printLines, printRows, table } from '../output';

const WHY_CHOSEN: Record<FeatureKind, string> = {
  model: 'The picture model describes the pictures: the best features to be had.',
  offline: 'The offline features describe the pictures, as the preset asks.',
  paper: "The paper's region features describe the pictures, as the preset asks.",
  imported: 'Imported vectors describe the items. "index --no-vectors" goes back to our own features.',
};

type IndexSummary = Pick<Status, 'items' | 'captioned' | 'terms'> & { features: string; problems: unknown[] };

const COLUMNS: OutputColumn<IndexSummary>[] = [
  { heading: 'Items', cell: (row) => row.items, align: 'right' },
  { heading: 'Captioned', cell: (row) => row.captioned, align: 'right' },
  { heading: 'Terms', cell: (row) => row.terms, align: 'right' },
  { heading: 'Problems', cell: (row) => row.problems.length, align: 'right' },
  { heading: 'Features', cell: (row) => row.features },
];

export const indexCommand = collectionCommand('index', 'index new and changed files, and print a summary', [
  'captionwalk index photos',
  'captionwalk index photos --exclude "drafts/**" --json',
  'captionwalk index photos --vectors embeddings',
  'captionwalk index penguins.csv --field year=number',
]).action((folder: string, options: RecordOptions) => {
  if (isRecords(folder)) return withRecords(folder, options, (records) => sumUpRecords(records, options));
  return withEngine(folder, options, async (engine, settled) => {
    const status = await settled();
    const { items, captioned, terms, features, needFfmpeg } = status;
    const problems = (await engine.problems()).map(({ file, path, message }) => ({ file, message, path }));
    // Our own shards are in the cache now, and need not be remembered.
    const imported = features === 'imported' && options.vectors;
    if (imported && problems.length > 0) await checkImported(engine, imported);
    if (options.vectors !== undefined) rememberVectors({ folder, store: options.store }, imported || false);
    const lack = ffmpegLack(status, options);
    if (lack) problems.push({ file: '', message: lack, path: '' });
    const row = { items, captioned, terms, features, problems, ...(lack && { needFfmpeg }) };
    await printRows([row], options, COLUMNS);
    if (!options.json && showsPictures(status)) await printLines(['', printable(whyTheseFeatures(status))]);
  });
});

/** Vectors of which none can be used are a mistake, and must not be remembered. */
async function checkImported(engine: Engine, vectors: string): Promise<void> {
  if ((await engine.items()).some(({ indexed }) => indexed)) return;
  const problems = await engine.problems();
  const causes = problems.filter(({ path }) => isAbsolute(path));
  const { path, message } = causes.find(({ path }) => path !== vectors) ?? causes[0] ?? problems[0];
  throw new Error(`No item got a vector. ${path}: ${message}`);
}

async function sumUpRecords(records: Records, options: RecordOptions): Promise<void> {
  const summary = records.summary();
  await printRows([{ ...summary, features: 'imported' }], options, COLUMNS);
  if (options.json) return;
  const lines = table<(typeof summary.fields)[number]>(
    [
      { heading: 'Field', cell: ({ name }) => name },
      { heading: 'Kind', cell: ({ kind }) => kind },
      { heading: 'Missing', cell: ({ items }) => summary.items - items, align: 'right' },
    ],
    summary.fields,
  );
  await printLines(['', ...lines]);
}

function whyTheseFeatures({ features, model, meanings }: Status): string {
  const words = meanings && !meanings.lack ? ' The word model matches them with words.' : '';
  if (!model) return WHY_CHOSEN[features] + words;
  const reason = model.state === 'absent' ? 'is not downloaded.' : `is not to be had. ${model.message}`;
  return `The offline features describe the pictures, because the picture model ${reason}`;
}
