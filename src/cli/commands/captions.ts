import type { Item } from '../../protocol/engine';
import { withCaptions } from '../collection';
import { folderCommand } from '../options';
import type { OutputColumn } from '../output';
import { captionLine, printJson, printRows } from '../output';
import { filesArgument, type SelectingOptions, selectFiles, tellWhyEmpty, whereOption } from '../selection';

const COLUMNS: OutputColumn<Item>[] = [
  { heading: 'File', cell: ({ file, unreviewed }) => (unreviewed ? `${file} (unreviewed)` : file) },
  { heading: 'Caption', cell: captionLine },
];

const PEOPLE: OutputColumn<Item> = { heading: 'People', cell: ({ people = [] }) => people.join('; ') };

const listsOf = ({ keywords, sentences }: Pick<Item, 'keywords' | 'sentences'>) => ({ keywords, sentences });

function lineOf(item: Item) {
  const languages = Object.entries(item.languages ?? {}).map(([code, caption]) => [code, listsOf(caption)]);
  return {
    file: item.file,
    ...listsOf(item),
    people: item.people,
    unreviewed: item.unreviewed,
    languages: item.languages && Object.fromEntries(languages),
  };
}

export const captionsCommand = folderCommand('captions', 'show what was read from each caption file', [
  'captionwalk captions photos',
  'captionwalk captions photos trips/lake.jpg --json',
  'captionwalk captions photos --where unreviewed',
])
  .addArgument(filesArgument())
  .addOption(whereOption)
  .action((folder: string, typed: string[], options: SelectingOptions) =>
    withCaptions(folder, options, async (engine) => {
      const items = await engine.items(await selectFiles(engine, folder, typed, options));
      if (options.json) await printJson(items.map(lineOf));
      else
        await printRows(items, options, items.some(({ people }) => people) ? [...COLUMNS, PEOPLE] : COLUMNS);
      if (items.length === 0) await tellWhyEmpty(engine, options);
    }),
  );
