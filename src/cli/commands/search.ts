import { existsSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { nameIn } from '../../engine/standalone';
import { withEngine } from '../collection';
import { type FolderOptions, folderCommand, positiveInteger, repeated } from '../options';
import { printRows } from '../output';
import { fileArgument, whereOption } from '../selection';

type SearchOptions = FolderOptions & {
  like?: string[];
  unlike?: string[];
  term?: string[];
  top: number;
  where?: string;
};

/** An item's name or, for a file outside the folder, its absolute path. */
function exampleArgument(folder: string, typed: string): string {
  const file = fileArgument(folder, typed);
  const outside = [resolve(folder, typed), resolve(typed)].find((path) => existsSync(path));
  const path = resolve(folder, file);
  const isItem = !isAbsolute(file) && nameIn(resolve(folder), path) !== undefined && existsSync(path);
  return isItem ? file : (outside ?? file);
}

export const searchCommand = folderCommand('search', 'find items by examples, counter-examples and terms', [
  'captionwalk search photos --like fox.jpg --like cub.jpg --unlike dog.jpg',
  'captionwalk search photos --term beach --where uncaptioned --top 50',
])
  .option(
    '--like <file>',
    'an item like the ones wanted, or a file from outside the folder (repeatable)',
    repeated(String),
  )
  .option('--unlike <file>', 'an item unlike them (repeatable)', repeated(String))
  .option(
    '--term <term>',
    'a term of the captions; it finds uncaptioned items too (repeatable)',
    repeated(String),
  )
  .option('--top <n>', 'how many items', positiveInteger, 20)
  .addOption(whereOption)
  .action((folder: string, options: SearchOptions) => {
    if (!options.like && !options.term) throw new Error('Name an item with --like, or a term with --term.');
    return withEngine(folder, options, async (engine, settled) => {
      const [like, unlike] = [options.like, options.unlike].map((files) =>
        files?.map((file) => exampleArgument(folder, file)),
      );
      await settled();
      const results = await engine.search(
        { like, unlike, terms: options.term },
        { top: options.top, where: options.where },
      );
      await printRows(results, options, [
        { heading: 'Score', cell: ({ score }) => score.toFixed(3), align: 'right' },
        { heading: 'File', cell: ({ file }) => file },
      ]);
    });
  });
