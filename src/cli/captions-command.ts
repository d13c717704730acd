import { fileArgument } from './file-argument';
import { type FolderOptions, folderCommand } from './options';
import { printRows } from './output';
import { withCaptions } from './with-engine';

export const captionsCommand = folderCommand('captions', 'show what was read from each caption file', [
  'captionwalk captions photos',
  'captionwalk captions photos trips/lake.jpg --json',
])
  .argument('[file...]', 'pictures, relative to the folder (default: all)')
  .action((folder: string, typed: string[], options: FolderOptions) =>
    withCaptions(folder, options, async (engine) => {
      const files = typed.map((file) => fileArgument(folder, file));
      const items = await engine.items(files.length > 0 ? files : undefined);
      const rows = items.map(({ file, keywords, sentences }) => ({ file, keywords, sentences }));
      await printRows(rows, options, [
        { heading: 'File', cell: (row) => row.file },
        {
          heading: 'Caption',
          cell: (row) => [...row.sentences.map((sentence) => `"${sentence}"`), ...row.keywords].join(', '),
        },
      ]);
    }),
  );
