import { Option } from 'commander';
import type { Direction, UndoOptions, UndoResult } from '../../protocol/history';
import { dryRunOption } from '../batch';
import { withCaptions } from '../collection';
import { type FolderOptions, folderCommand } from '../options';
import { printRows, tell, tellProblems, tellRefusals } from '../output';

type UndoFlags = FolderOptions & Pick<UndoOptions, 'batch' | 'force' | 'skip' | 'dryRun'>;

const WORDS = {
  undo: { done: 'Undid', heading: 'Restored', version: 'old' },
  redo: { done: 'Redid', heading: 'Changed', version: 'edited' },
};
/** Enough of the texts in the way to see what is at stake. */
const TEXTS_SHOWN = 10;
const CHARACTERS_SHOWN = 500;

function stepCommand(direction: Direction, summary: string) {
  const examples = ['', ' --dry-run'].map((option) => `captionwalk ${direction} photos${option}`);
  return folderCommand(direction, summary, examples)
    .addOption(dryRunOption)
    .option('--force', 'also replace files that have changed since')
    .addOption(new Option('--skip', 'set the action aside, and change nothing').conflicts('force'))
    .option('--batch <id>', 'take an action that was set aside')
    .action((folder: string, options: UndoFlags) =>
      withCaptions(folder, options, async (engine) => {
        const { batch, force, skip, dryRun } = options;
        const result = await engine[direction]({ batch, force, skip, dryRun });
        const rows = result.restored.map((file) => ({ file }));
        await printRows(rows, options, [{ heading: WORDS[direction].heading, cell: (row) => row.file }]);
        (dryRun ? tellProblems : tellRefusals)(result.refused);
        sumUp(direction, result, options);
        const isStuck =
          result.refused.length > 0 && (await engine.history())[direction]?.batch === result.batch;
        if (isStuck) explainBlocked(direction, result);
      }),
    );
}

function sumUp(direction: Direction, result: UndoResult, { skip, dryRun }: UndoFlags): void {
  const { batch, title, restored, refused } = result;
  const done = dryRun ? `Would ${direction}` : WORDS[direction].done;
  if (!batch) tell(`There is nothing to ${direction} in this folder.`);
  else if (skip && dryRun) tell(`Would set aside: ${title}.`);
  else if (skip) tell(`Set aside: ${title}. To ${direction} it later, add --batch ${batch}`);
  else if (refused.length === 0) tell(`${done}: ${title}.`);
  else tell(`${restored.length > 0 ? `${done} in part` : `Cannot ${direction}`}: ${title}.`);
}

function explainBlocked(direction: Direction, { blocked = [] }: UndoResult): void {
  const { version } = WORDS[direction];
  for (const { path, text } of blocked.slice(0, TEXTS_SHOWN)) {
    const shown = text.length > CHARACTERS_SHOWN ? `${text.slice(0, CHARACTERS_SHOWN)}…` : text.trimEnd();
    tell(text ? `The ${version} text of ${path}: ${shown}` : `--force would remove ${path}.`);
  }
  const force = blocked.length > 0 ? `--force to put the ${version} text back, or ` : '';
  tell(`It stays next in the history. Add ${force}--skip to set it aside.`);
}

export const undoCommand = stepCommand('undo', 'take back the last action in the folder');
export const redoCommand = stepCommand('redo', 'make the last undone action again');
