import { join } from 'node:path';
import { LIKELY } from '../../protocol/editing';
import type { Engine, Item, Suggestion } from '../../protocol/engine';
import { nounOf } from '../../protocol/media';
import type { Records, ValueSuggestion } from '../../protocol/records';
import { expectedWrong } from '../../protocol/wording';
import { type BatchOptions, dryRunOption, newCaptionsOption, runBatch, sumUp } from '../batch';
import { collectionCommand, type RecordOptions, withEngine, withRecords } from '../collection';
import { chance, isFolder, isRecords, positiveInteger } from '../options';
import type { OutputColumn } from '../output';
import { printRows, tell } from '../output';
import {
  fileArgument,
  filesArgument,
  namedOneByOne,
  type SelectingOptions,
  selectByLanguage,
  selectFiles,
  tellWhyEmpty,
  whereOption,
} from '../selection';
import { attributeNamed, meansTerms } from './terms';

const withChance = ({ term, confidence, error }: ValueSuggestion) =>
  error === undefined ? `${term} (${Math.round(100 * confidence)}%)` : `${term} ± ${error}`;

/** The field to fill in when none is named, which must be the only one with missing values. */
function onlyChoice(records: Records): string {
  const { fields, items } = records.summary();
  const gappy = fields.filter((field) => field.items < items);
  if (gappy.length === 1) return gappy[0].name;
  const choices = (gappy.length > 0 ? gappy : fields).map(({ name }) => name).join(', ');
  throw new Error(`Name the field to fill in with --attribute: ${choices || 'there is none'}.`);
}

async function suggestValues(records: Records, ids: string[], options: SuggestOptions): Promise<void> {
  const { top, minConfidence = 0, attribute = onlyChoice(records) } = options;
  const rows = (ids.length > 0 ? ids : records.lacking(attribute)).map((file) => ({
    file,
    keywords: records
      .suggest(file, attribute, { top })
      .filter(({ confidence }) => confidence >= minConfidence),
  }));
  await printRows(rows, options, [
    { heading: 'Record', cell: (row) => row.file },
    { heading: attribute, cell: (row) => row.keywords.map(withChance).join(', ') },
  ]);
  if (rows.length === 0) tell(`Every record has "${attribute}". Name one to get a second opinion.`);
  else if (records.lacking(attribute).length === records.summary().items)
    tell(`No record has "${attribute}", so there is nothing to learn it from.`);
}

type SuggestOptions = SelectingOptions &
  RecordOptions &
  BatchOptions & { top: number; write?: boolean; minConfidence?: number; attribute?: string };

interface SuggestionRow {
  file: string;
  keywords: Suggestion[];
}

const COLUMNS: OutputColumn<SuggestionRow>[] = [
  { heading: 'File', cell: (row) => row.file },
  { heading: 'Suggested keywords', cell: (row) => row.keywords.map(withChance).join(', ') },
];

export const suggestCommand = collectionCommand(
  'suggest',
  "suggest keywords or save them, or fill in records' missing values",
  [
    'captionwalk suggest photos',
    'captionwalk suggest photos trips/lake.jpg --top 10 --json',
    'captionwalk suggest photos --write --min-confidence 0.7',
    'captionwalk suggest photos --attribute de',
    'captionwalk suggest penguins.csv --attribute body_mass',
  ],
)
  .addArgument(filesArgument('all that have no keywords; for records, ids'))
  .option('--attribute <name>', "what to suggest: a language such as de, or a record's field")
  .addOption(whereOption)
  .option('--top <n>', 'how many keywords for each item', positiveInteger, 5)
  .option('--min-confidence <p>', `leave out less likely ones (default: ${LIKELY} with --write)`, chance)
  .option('--write', 'save them for items with no caption, or those named, marked as unreviewed')
  .addOption(dryRunOption)
  .addOption(newCaptionsOption)
  .action((folder: string, typed: string[], options: SuggestOptions) => {
    if (isRecords(folder))
      return withRecords(folder, options, (records) => suggestValues(records, typed, options));
    const isFew =
      typed.length > 0 && !typed.some((path) => isFolder(join(folder, fileArgument(folder, path))));
    return withEngine(folder, { ...options, meanings: isFew ? 'named' : 'all' }, async (engine, settled) => {
      const chosen = typed.length > 0 || options.where !== undefined;
      // A mistyped name is refused now, not after minutes of indexing.
      const selected = await selectFiles(engine, folder, typed, options);
      const status = await settled();
      const language = await languageOf(engine, options);
      const noun = nounOf(status.media);
      const groups = typed.length > 0 ? await selectByLanguage(engine, folder, typed, options) : [];
      const files = options.write
        ? await uncaptioned(engine, selected, await namedOneByOne(engine, folder, typed), language)
        : chosen
          ? selected
          : await lackingKeywords(engine, language);
      const named = new Map(groups.flatMap((group) => group.files.map((file) => [file, group.language])));
      let hasSuggested = false;
      async function* rows(minConfidence = 0) {
        for (const file of files) {
          const keywords = await engine.suggest(file, {
            top: options.top,
            language: language ?? named.get(file),
          });
          hasSuggested ||= keywords.length > 0;
          const likely = keywords.filter(({ confidence }) => confidence >= minConfidence);
          yield { file, keywords: likely.map(({ newFrom: _, ...keyword }) => keyword) };
        }
      }

      if (options.write) await write(engine, rows(options.minConfidence ?? LIKELY), options);
      else await printRows(rows(options.minConfidence), options, COLUMNS);

      if (selected.length === 0) await tellWhyEmpty(engine, options);
      else if (status.terms === 0 && files.length > 0 && !hasSuggested)
        tell(`Caption a few ${noun}s first: here, suggestions come only from your own keywords.`);
      else if (files.length === 0)
        tell(
          `Every readable ${noun} has ${options.write ? 'a caption' : 'keywords'}. Name one to get more for it.`,
        );
    });
  });

async function languageOf(engine: Engine, { attribute }: SuggestOptions): Promise<string | undefined> {
  if (attribute === undefined || meansTerms(attribute)) return undefined;
  const { name, kind } = await attributeNamed(engine, attribute);
  if (kind === 'language') return name;
  throw new Error(
    `Keywords are suggested in a language, and "${name}" is none. Try "terms --attribute ${name}".`,
  );
}

const captionOf = (item: Item, language?: string) =>
  language === undefined ? item : item.languages?.[language];

/** Once indexing is done, an item that is not indexed could not be read, or has no imported vector. */
async function readable(engine: Engine, files?: string[]): Promise<Item[]> {
  const [items, { features }] = await Promise.all([engine.items(files), engine.status()]);
  return items.filter(({ indexed }) => indexed || features === 'imported');
}

async function lackingKeywords(engine: Engine, language?: string): Promise<string[]> {
  const items = await readable(engine);
  return items.filter((item) => !captionOf(item, language)?.keywords.length).map(({ file }) => file);
}

/** A caption of any kind is someone's work, so it gains suggestions only where its item was named. */
async function uncaptioned(engine: Engine, files: string[], named: Set<string>, language?: string) {
  const blank = (await readable(engine, files)).filter((item) => !captionOf(item, language)?.text);
  const open = new Set([...named, ...blank.map(({ file }) => file)]);
  return files.filter((file) => open.has(file));
}

async function write(
  engine: Engine,
  suggested: AsyncIterable<SuggestionRow>,
  options: SuggestOptions,
): Promise<void> {
  const { minConfidence = LIKELY } = options;
  const rows: SuggestionRow[] = [];
  let asked = 0;
  for await (const row of suggested) {
    asked++;
    if (row.keywords.length > 0) rows.push(row);
  }
  const edits = rows.map(({ file, keywords }) => ({
    files: [file],
    add: keywords.map(({ term }) => term),
    language: keywords[0].language,
  }));
  const result = await runBatch(engine, { edits, suggested: true }, options);
  const saved = new Set(result.changed.map(({ file }) => file));
  const written = rows.filter(({ file }) => saved.has(file));
  await printRows(written, options, COLUMNS);
  sumUp(result, options);
  if (written.length > 0) tell(expectedWrong(written.flatMap(({ keywords }) => keywords)));
  if (rows.length < asked) {
    tell(
      `${asked - rows.length} of ${asked} had no suggestion with a confidence of ${minConfidence} or more.`,
    );
  }
}
