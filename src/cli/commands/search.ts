import { existsSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { nameIn } from '../../engine/standalone';
import { checkText, limitOfTextSearch } from '../../protocol/search';
import { withEngine } from '../collection';
import { type FolderOptions, folderCommand, positiveInteger, repeated } from '../options';
import { printRows, tell } from '../output';
import { describeUnknown, fileArgument, tellWhyEmpty, whereOption } from '../selection';

type SearchOptions = FolderOptions & {
  text?: string;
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

export const searchCommand = folderCommand(
  'search',
  'find items by plain words, examples, counter-examples and terms',
  [
    'captionwalk search photos --text "dogs in snow"',
    'captionwalk search photos --like fox.jpg --like cub.jpg --unlike dog.jpg',
    'captionwalk search photos --term beach --where uncaptioned --top 50',
  ],
)
  .option('--text <words>', 'what to find, in plain words; captions and file names count too')
  .option('--like <file>', 'an item or outside file like the ones wanted (repeatable)', repeated(String))
  .option('--unlike <file>', 'an item unlike them (repeatable)', repeated(String))
  .option(
    '--term <term>',
    'a term or any word; it finds uncaptioned items too (repeatable)',
    repeated(String),
  )
  .option('--top <n>', 'how many items', positiveInteger, 20)
  .addOption(whereOption)
  .action((folder: string, options: SearchOptions) => {
    const { text, term: terms = [] } = options;
    if (text === undefined && !options.like && !options.term)
      throw new Error('Say what to find with --text, or name an item with --like or a term with --term.');
    for (const words of [text ?? [], terms].flat()) checkText(words);
    return withEngine(folder, options, async (engine, settled) => {
      const [like, unlike] = [options.like, options.unlike].map((files) =>
        files?.map((file) => exampleArgument(folder, file)),
      );
      // A text that the model refuses must not wait for a whole folder to be indexed.
      if (text !== undefined) await engine.search({ text }, { top: 1, where: options.where });
      const status = await settled();
      const results = await engine.search(
        { text, like, unlike, terms },
        { top: options.top, where: options.where },
      );
      await printRows(results, options, [
        { heading: 'Score', cell: ({ score }) => score.toFixed(3), align: 'right' },
        { heading: 'File', cell: ({ file }) => file },
      ]);

      const unknown = (await engine.lookUp(terms)).filter(
        ({ count, newFrom }) => count === 0 && newFrom !== 'faces',
      );
      if (unknown.length > 0)
        tell(`${await describeUnknown(engine, unknown)} The search took it as plain words.`);
      if (results.length === 0) await tellWhyEmpty(engine, options);
      const limit = (text !== undefined || unknown.length > 0) && limitOfTextSearch(status);
      if (limit) tell(limit);
    });
  });
