import { tell, tellRefusals } from './messages';
import { type FolderOptions, folderCommand } from './options';
import { printRows } from './output';
import { withCaptions } from './with-engine';

export const undoCommand = folderCommand(
  'undo',
  'take back the last batch of caption changes, or the last export, in the folder',
  ['captionwalk undo photos'],
).action((folder: string, options: FolderOptions) =>
  withCaptions(folder, options, async (engine) => {
    const { restored, refused } = await engine.undo();
    const rows = restored.map((file) => ({ file }));
    await printRows(rows, options, [{ heading: 'Restored', cell: (row) => row.file }]);
    tellRefusals(refused);
    if (restored.length + refused.length === 0) tell('There is nothing to undo in this folder.');
  }),
);
