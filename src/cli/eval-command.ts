import { type FolderOptions, folderCommand } from './options';
import { printRows } from './output';
import { withEngine } from './with-engine';

export const evalCommand = folderCommand('eval', 'score suggestions on captions held out of the folder', [
  'captionwalk eval photos',
  'captionwalk eval photos --preset paper --json',
]).action((folder: string, options: FolderOptions) =>
  withEngine(folder, options, async (engine, settled) => {
    await settled();
    await printRows(await engine.evaluate(), options, [
      { heading: 'Metric', cell: (row) => row.metric },
      { heading: 'Captionwalk', cell: (row) => row.ours.toFixed(3), align: 'right' },
      { heading: 'By frequency', cell: (row) => row.baseline.toFixed(3), align: 'right' },
    ]);
  }),
);
