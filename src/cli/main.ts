#!/usr/bin/env node
import { Command } from 'commander';
// biome-ignore lint/style/noRestrictedImports: the manifest is no source folder
import { description, version } from '../../package.json';
import { messageOf } from '../protocol/wording';
import { auditCommand } from './audit-command';
import { captionsCommand } from './captions-command';
import { clearCacheCommand } from './clear-cache-command';
import { completeCommand } from './complete-command';
import { describeCommand } from './describe-command';
import { editCommand } from './edit-command';
import { evalCommand } from './eval-command';
import { exportCommand } from './export-command';
import { indexCommand } from './index-command';
import { tell } from './messages';
import { nextCommand } from './next-command';
import { rulesCommand } from './rules-command';
import { searchCommand } from './search-command';
import { suggestCommand } from './suggest-command';
import { termsCommand } from './terms-command';
import { redoCommand, undoCommand } from './undo-command';

function fail(error: unknown): void {
  tell(`error: ${messageOf(error)}`);
  process.exitCode = 1;
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader that has seen enough, such as `head`, is no failure.
  if (error.code !== 'EPIPE') fail(error);
  process.exit();
});
// Messages that nobody reads are no reason to stop the job.
process.stderr.on('error', () => {});

const program = new Command('captionwalk')
  .description(description)
  .version(version)
  // Commander puts its "Did you mean" on a second line.
  .configureOutput({ outputError: (text) => tell(text.trim().replaceAll('\n', ' ')) })
  .addHelpText(
    'after',
    `
Examples:
  captionwalk suggest photos       keywords for every item that has none
  captionwalk terms photos beach   terms that go with "beach"
  captionwalk audit cars.csv       the records that do not fit
  captionwalk help suggest         a command's options and examples`,
  );

for (const command of [
  indexCommand,
  captionsCommand,
  suggestCommand,
  describeCommand,
  completeCommand,
  termsCommand,
  searchCommand,
  nextCommand,
  evalCommand,
  auditCommand,
  rulesCommand,
  editCommand,
  undoCommand,
  redoCommand,
  exportCommand,
  clearCacheCommand,
]) {
  program.addCommand(command.copyInheritedSettings(program));
}

program.parseAsync().catch(fail);
