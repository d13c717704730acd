import { captionLine } from './caption-line';
import { folderCommand } from './options';
import { printRows } from './output';
import { filesArgument, type SelectingOptions, selectFiles, tellWhyEmpty, whereOption } from './selection';
import { withCaptions } from './with-engine';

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
      const rows = items.map(({ file, keywords, sentences, unreviewed, languages }) => ({
        file,
        keywords,
        sentences,
        unreviewed,
        languages,
      }));
      await printRows(rows, options, [
        { heading: 'File', cell: (row) => (row.unreviewed ? `${row.file} (unreviewed)` : row.file) },
        { heading: 'Caption', cell: (row) => captionLine(row) },
      ]);
      if (rows.length === 0) await tellWhyEmpty(engine, options);
    }),
  );
