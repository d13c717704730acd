import { type FolderOptions, folderCommand } from './options';
import { printRows } from './output';
import { withEngine } from './with-engine';

export const indexCommand = folderCommand(
  'index',
  'look at new and changed pictures, and sum the folder up',
  ['captionwalk index photos', 'captionwalk index photos --exclude "drafts/**" --json'],
).action((folder: string, options: FolderOptions) =>
  withEngine(folder, options, async (engine, settled) => {
    const { items, captioned, terms, features } = await settled();
    const problems = (await engine.problems()).map(({ file, path, message }) => ({ file, message, path }));
    await printRows([{ items, captioned, terms, features, problems }], options, [
      { heading: 'Items', cell: (row) => row.items, align: 'right' },
      { heading: 'Captioned', cell: (row) => row.captioned, align: 'right' },
      { heading: 'Terms', cell: (row) => row.terms, align: 'right' },
      { heading: 'Problems', cell: (row) => row.problems.length, align: 'right' },
      { heading: 'Features', cell: (row) => row.features },
    ]);
  }),
);
