import { Argument, Option } from 'commander';
import type { Engine } from '../../protocol/engine';
import { mediumOf } from '../../protocol/file-kinds';
import type { ArticleModel, Proposal } from '../../protocol/sentences';
import { withEngine } from '../collection';
import { folderCommand, positiveInteger } from '../options';
import type { OutputColumn } from '../output';
import { printRows, tell } from '../output';
import { type SelectingOptions, selectFiles, tellWhyEmpty, whereOption } from '../selection';
import { type DescriptionRow, type FigureFlags, figureRows, splitArguments } from './describe-figures';

type DescribeFlags = SelectingOptions & FigureFlags;

interface Line {
  name: string;
  text: string;
}

const ARTICLE_MODELS: ArticleModel[] = ['overlap', 'cosine', 'kl', 'words', 'phrases'];
const KEYWORDS_INSTEAD = 5;

const COLUMNS: OutputColumn<Line>[] = [
  { heading: 'File', cell: (line) => line.name },
  { heading: 'Suggested captions', cell: (line) => line.text },
];

export const describeCommand = folderCommand(
  'describe',
  'suggest sentences for items, and for the pictures in documents',
  [
    'captionwalk describe photos',
    'captionwalk describe photos trips/lake.jpg --top 5 --json',
    'captionwalk describe site posts/lake.md --alt',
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
  .option('--alt', "for a document's pictures, suggest alt text and not captions")
  .addOption(
    new Option('--article-model <name>', "caption a document's pictures with one of the published models")
      .choices(ARTICLE_MODELS)
      .conflicts('alt')
      .hideHelp(),
  )
  .action((folder: string, typed: string[], options: DescribeFlags) => {
    const { documents = [], items } = splitArguments(folder, typed, options);
    return withEngine(folder, { ...options, meanings: 'named' }, async (engine, settled) => {
      // A mistyped name is refused now, not after minutes of indexing.
      const selected = items ? await selectFiles(engine, folder, items, options) : [];
      const figures = await figureRows(engine, documents, options);
      await settled();
      const chosen = typed.length > 0 || options.where !== undefined;
      const files = (chosen || !items ? selected : await lackingSentences(engine)).filter(
        (file) => mediumOf(file) !== 'document',
      );

      let described = 0;
      async function* rows(): AsyncIterable<DescriptionRow> {
        for (const file of files) {
          const proposals = await engine.describe(file, options.top);
          described += proposals.length;
          yield { file, proposals };
        }
        yield* figures;
      }
      async function* objects() {
        for await (const { file, image, proposals } of rows())
          yield { file, image, captions: textsOf(proposals) };
      }
      if (options.json) await printRows(objects(), options, []);
      else await printRows(linesOf(engine, rows()), options, COLUMNS);

      if (!items || described > 0) return;
      if (selected.length === 0) await tellWhyEmpty(engine, options);
      else if (files.length === 0)
        tell('Every readable picture, sound and clip has a sentence. Name one to get more for it.');
      else if ((await engine.items()).some(({ sentences }) => sentences.length > 0))
        tell('No sentence of the collection fits. "captionwalk suggest" gives keywords.');
      else tell('This collection has no sentences to learn from. "captionwalk suggest" gives keywords.');
    });
  });

const textsOf = (proposals: Proposal[]) => proposals.map(({ text }) => text);

async function lackingSentences(engine: Engine): Promise<string[]> {
  const items = await engine.items();
  return items.filter(({ sentences, indexed }) => sentences.length === 0 && indexed).map(({ file }) => file);
}

async function keywordsFor(engine: Engine, file: string): Promise<string[]> {
  const [{ keywords }] = await engine.items([file]);
  if (keywords.length > 0) return keywords;
  return (await engine.suggest(file, { top: KEYWORDS_INSTEAD })).map(({ term }) => term);
}

/** A line for each sentence. An item that gets none shows its keywords, or else suggested ones. */
async function* linesOf(engine: Engine, rows: AsyncIterable<DescriptionRow>): AsyncIterable<Line> {
  for await (const { file, image, proposals } of rows) {
    const captions = textsOf(proposals);
    const lacksSentence = captions.length === 0 && image === undefined;
    const keywords = lacksSentence ? await keywordsFor(engine, file) : [];
    const instead = keywords.length > 0 ? `(keywords) ${keywords.join(', ')}` : '(none)';
    const [first = instead, ...others] = captions;
    yield { name: image === undefined ? file : `${file}: ${image}`, text: first };
    for (const text of others) yield { name: '', text };
  }
}
