import type { Engine, Item } from '../protocol/engine';
import { fileArgument } from './file-argument';
import { tell } from './messages';
import { type FolderOptions, folderCommand, positiveInteger } from './options';
import { printRows } from './output';
import { withEngine } from './with-engine';

export const suggestCommand = folderCommand('suggest', 'suggest keywords for pictures', [
  'captionwalk suggest photos',
  'captionwalk suggest photos trips/lake.jpg --top 10 --json',
])
  .argument('[file...]', 'pictures, relative to the folder (default: all that have no keywords)')
  .option('--top <n>', 'how many keywords for each picture', positiveInteger, 5)
  .action((folder: string, typed: string[], options: FolderOptions & { top: number }) =>
    withEngine(folder, options, async (engine, settled) => {
      // A mistyped name is refused now, not after minutes of indexing.
      const named = await engine.items(typed.map((file) => fileArgument(folder, file)));
      const { items, terms } = await settled();
      const wanted = named.length > 0 ? named : await lackingKeywords(engine);

      await printRows(suggestions(engine, wanted, options.top), options, [
        { heading: 'File', cell: (row) => row.file },
        {
          heading: 'Suggested keywords',
          cell: (row) =>
            row.keywords
              .map(({ term, confidence }) => `${term} (${Math.round(100 * confidence)}%)`)
              .join(', '),
        },
      ]);

      if (items === 0) tell('There are no pictures in this folder.');
      else if (terms === 0) tell('Caption a few pictures first: suggestions come from your own keywords.');
      else if (wanted.length === 0) tell('Every readable picture has keywords. Name one to get more for it.');
    }),
  );

/** Once indexing is done, a picture that is not indexed is one that could not be read. */
async function lackingKeywords(engine: Engine): Promise<Item[]> {
  return (await engine.items()).filter(({ keywords, indexed }) => keywords.length === 0 && indexed);
}

async function* suggestions(engine: Engine, items: Item[], top: number) {
  for (const { file } of items) yield { file, keywords: await engine.suggest(file, { top }) };
}
