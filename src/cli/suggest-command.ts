import { InvalidArgumentError } from 'commander';
import type { Engine, Suggestion } from '../protocol/engine';
import { type BatchOptions, dryRunOption, newCaptionsOption, runBatch, sumUp } from './batch';
import { tell } from './messages';
import { folderCommand, positiveInteger } from './options';
import { printRows } from './output';
import { filesArgument, type SelectingOptions, selectFiles, tellWhyEmpty, whereOption } from './selection';
import type { Column } from './table';
import { withEngine } from './with-engine';

type SuggestOptions = SelectingOptions &
  BatchOptions & { top: number; write?: boolean; minConfidence?: number };

interface Row {
  file: string;
  keywords: Suggestion[];
}

/** Unless told otherwise, only what is more likely right than wrong is saved. */
const CONFIDENCE_TO_WRITE = 0.5;

const COLUMNS: Column<Row>[] = [
  { heading: 'File', cell: (row) => row.file },
  {
    heading: 'Suggested keywords',
    cell: (row) =>
      row.keywords.map(({ term, confidence }) => `${term} (${Math.round(100 * confidence)}%)`).join(', '),
  },
];

export const suggestCommand = folderCommand('suggest', 'suggest keywords for pictures, or save them', [
  'captionwalk suggest photos',
  'captionwalk suggest photos trips/lake.jpg --top 10 --json',
  'captionwalk suggest photos --write --min-confidence 0.7',
])
  .addArgument(filesArgument('all that have no keywords'))
  .addOption(whereOption)
  .option('--top <n>', 'how many keywords for each picture', positiveInteger, 5)
  .option(
    '--min-confidence <p>',
    `leave out less likely ones (default: ${CONFIDENCE_TO_WRITE} with --write)`,
    chance,
  )
  .option('--write', 'add them to the captions, marked as unreviewed')
  .addOption(dryRunOption)
  .addOption(newCaptionsOption)
  .action((folder: string, typed: string[], options: SuggestOptions) =>
    withEngine(folder, options, async (engine, settled) => {
      const chosen = typed.length > 0 || options.where !== undefined;
      // A mistyped name is refused now, not after minutes of indexing.
      const selected = await selectFiles(engine, folder, typed, options);
      const { terms } = await settled();
      const files = chosen ? selected : await lackingKeywords(engine);

      if (options.write) await write(engine, files, options);
      else await printRows(suggestions(engine, files, options), options, COLUMNS);

      if (selected.length === 0) await tellWhyEmpty(engine, options);
      else if (terms === 0) tell('Caption a few pictures first: suggestions come from your own keywords.');
      else if (files.length === 0) tell('Every readable picture has keywords. Name one to get more for it.');
    }),
  );

function chance(typed: string): number {
  const value = typed.endsWith('%') ? Number(typed.slice(0, -1)) / 100 : Number(typed);
  if (/\d/.test(typed) && value >= 0 && value <= 1) return value;
  throw new InvalidArgumentError('Give a number from 0 to 1, such as 0.7, or 70%.');
}

/** Once indexing is done, a picture that is not indexed is one that could not be read. */
async function lackingKeywords(engine: Engine): Promise<string[]> {
  const items = await engine.items();
  return items.filter(({ keywords, indexed }) => keywords.length === 0 && indexed).map(({ file }) => file);
}

async function* suggestions(engine: Engine, files: string[], { top, minConfidence = 0 }: SuggestOptions) {
  for (const file of files) {
    const keywords = await engine.suggest(file, { top });
    yield { file, keywords: keywords.filter(({ confidence }) => confidence >= minConfidence) };
  }
}

async function write(engine: Engine, files: string[], options: SuggestOptions): Promise<void> {
  const { minConfidence = CONFIDENCE_TO_WRITE } = options;
  const rows: Row[] = [];
  for await (const row of suggestions(engine, files, { ...options, minConfidence })) {
    if (row.keywords.length > 0) rows.push(row);
  }
  const edits = rows.map(({ file, keywords }) => ({ files: [file], add: keywords.map(({ term }) => term) }));
  const result = await runBatch(engine, { edits, suggested: true }, options);
  const saved = new Set(result.changed.map(({ file }) => file));
  await printRows(
    rows.filter(({ file }) => saved.has(file)),
    options,
    COLUMNS,
  );
  sumUp(result, options);
  if (rows.length < files.length) {
    tell(
      `${files.length - rows.length} of ${files.length} had no suggestion with a confidence of ${minConfidence} or more.`,
    );
  }
}
