import { Argument, InvalidArgumentError, Option } from 'commander';
import { presetOf } from '../../engine/presets';
import { describeAll } from '../../engine/standalone';
import type { Engine, Item } from '../../protocol/engine';
import { isVisual } from '../../protocol/file-kinds';
import {
  type ArticleModel,
  isSureEnough,
  lengthNamed,
  SURE_ENOUGH_TO_WRITE,
  type WritingWishes,
} from '../../protocol/sentences';
import { dryRunOption, newCaptionsOption } from '../batch';
import { withEngine } from '../collection';
import { printDescriptions, withProgress } from '../descriptions';
import { fetchWriter } from '../model-download';
import { chance, folderCommand, positiveInteger } from '../options';
import { tell } from '../output';
import { namedOneByOne, type SelectingOptions, selectFiles, tellWhyEmpty, whereOption } from '../selection';
import { type DescriptionRow, type FigureFlags, figureRows, splitArguments } from './describe-figures';
import { afterInterruption, Interruption, type WritingFlags, writeDescriptions } from './describe-write';

type DescribeFlags = SelectingOptions & FigureFlags & WritingFlags & { write?: boolean; finish?: boolean };

const ARTICLE_MODELS: ArticleModel[] = ['overlap', 'cosine', 'kl', 'words', 'phrases'];

export const describeCommand = folderCommand(
  'describe',
  'write sentences for items or save them, and for the pictures in documents',
  [
    'captionwalk describe photos',
    'captionwalk describe photos trips/lake.jpg --top 5 --json',
    'captionwalk describe photos --write --length long --instruction "Mention the lighting."',
    'captionwalk describe site --alt',
  ],
)
  .addArgument(
    new Argument(
      '[file...]',
      'items, directories, or Markdown, MDX and HTML files (default: all items that have no sentence)',
    ),
  )
  .addOption(whereOption)
  .option('--top <n>', 'how many sentences for each', positiveInteger, 3)
  .option('--length <length>', "short, long or a number of words (default: as the folder's captions)", length)
  .option('--instruction <text>', 'add this to what the model is asked')
  .option(
    '--min-confidence <p>',
    `leave out less likely ones (default: ${SURE_ENOUGH_TO_WRITE} with --write)`,
    chance,
  )
  .option('--write', 'save the best for items with no caption, or those named, marked as unreviewed')
  .addOption(
    new Option('--finish', 'with --write, only finish the captions that were cut off').conflicts('replace'),
  )
  .option('--replace', "with --write, replace the named items' captions")
  .addOption(dryRunOption)
  .addOption(newCaptionsOption)
  .option('--alt', "suggest alt text for a page, or wherever a folder's pages lack it")
  .addOption(
    new Option('--article-model <name>', "caption a document's pictures with one of the published models")
      .choices(ARTICLE_MODELS)
      .conflicts('alt')
      .hideHelp(),
  )
  .action(async (folder: string, typed: string[], options: DescribeFlags) => {
    try {
      await describe(folder, typed, options);
    } catch (error) {
      if (!(error instanceof Interruption)) throw error;
      await afterInterruption(error, folder, options);
    }
  });

function length(typed: string): WritingWishes['length'] {
  const named = lengthNamed(typed);
  if (named === undefined)
    throw new InvalidArgumentError('Give short, long or a number of words below 1,000.');
  return named;
}

function describe(folder: string, typed: string[], options: DescribeFlags): Promise<void> {
  const { documents, items } = splitArguments(folder, typed, options);
  if (documents && options.write)
    throw new Error('--write never changes a page. Its alt text and captions are filled in in the editor.');
  if ((options.finish || options.replace) && !options.write)
    throw new Error(
      `--${options.finish ? 'finish' : 'replace'} needs --write. Add --dry-run to see it first.`,
    );
  if (options.replace && typed.length === 0) throw new Error('--replace needs the names of the items.');
  // A model takes seconds for each picture, which can be indexed in its turn.
  const lazyIndexing =
    (!documents || options.alt) && Boolean(options.server ?? presetOf(options).writingModel);

  return withEngine(folder, { ...options, meanings: 'named', lazyIndexing }, async (engine, settled) => {
    // A mistyped name is refused now, not after minutes of indexing.
    const selected = items ? await selectFiles(engine, folder, items, options) : [];
    const figures = await figureRows(engine, documents ?? [], options);
    await settled();
    const named = await (options.finish ? cutOffItems(engine) : namedOneByOne(engine, folder, items ?? []));
    const isChosen = typed.length > 0 || options.where !== undefined;
    const isDue = ({ file, text, sentences }: Item) =>
      options.write
        ? (text === '' && !options.finish) || named.has(file)
        : isChosen || sentences.length === 0;
    const due = (await engine.items(selected)).filter((item) => item.medium !== 'document' && isDue(item));
    const files = due.map(({ file }) => file);

    const lack = files.some(isVisual) && (await fetchWriter(options));
    if (lack) tell(`warning: going on without the writing model. ${lack}`);
    if (options.write) await writeDescriptions(engine, files, named, options);
    else await printDescriptions(engine, rowsOf(engine, files, named, figures, options), files, options);

    if (!items || files.length > 0) return;
    if (selected.length === 0) return tellWhyEmpty(engine, options);
    if (options.finish) return tell('No caption there is cut off.');
    const had = options.write ? 'a caption' : 'a sentence';
    tell(`Every readable picture, sound and clip has ${had}. Name one to get more for it.`);
  });
}

async function cutOffItems(engine: Engine): Promise<Set<string>> {
  const findings = await engine.checkForTraining();
  return new Set(findings.flatMap(({ file, fromPicture }) => (fromPicture === 'finish' && file) || []));
}

async function* rowsOf(
  engine: Engine,
  files: string[],
  named: Set<string>,
  figures: AsyncIterable<DescriptionRow>,
  { top, length, instruction, minConfidence = 0 }: DescribeFlags,
): AsyncIterable<DescriptionRow> {
  function likely(row: DescriptionRow): DescriptionRow {
    const proposals = row.proposals.filter((proposal) => isSureEnough(proposal, minConfidence));
    if (proposals.length === row.proposals.length) return row;
    return { ...row, proposals, reason: `No caption has a confidence of ${minConfidence} or more.` };
  }
  const steps = describeAll(engine, files, { top, length, instruction });
  for await (const { file, proposals, remark, failure, isUnreadable } of withProgress(steps, files.length)) {
    // The engine's problems name an unreadable file at the end.
    if (isUnreadable && !named.has(file)) continue;
    if (failure) process.exitCode = 1;
    yield likely({ file, proposals, reason: failure ?? remark });
  }
  for await (const row of figures) yield likely(row);
}
