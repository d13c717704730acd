/** The command line's definition. Importing it runs nothing, so that a script can read it. */
import { Command } from 'commander';
import { description, version } from '../../package.json';
import { auditCommand } from './commands/audit';
import { captionsCommand } from './commands/captions';
import { clearCacheCommand } from './commands/clear-cache';
import { completeCommand } from './commands/complete';
import { describeCommand } from './commands/describe';
import { editCommand } from './commands/edit';
import { embedCommand } from './commands/embed';
import { evalCommand } from './commands/eval';
import { exportCommand } from './commands/export';
import { indexCommand } from './commands/index';
import { nextCommand } from './commands/next';
import { rulesCommand } from './commands/rules';
import { searchCommand } from './commands/search';
import { suggestCommand } from './commands/suggest';
import { termsCommand } from './commands/terms';
import { redoCommand, undoCommand } from './commands/undo';
import { withServerOptions, withSharedOptions } from './options';
import { tell } from './output';

export const program = new Command('captionwalk')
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
  embedCommand,
  captionsCommand,
  suggestCommand,
  withServerOptions(describeCommand),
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
]) {
  program.addCommand(withSharedOptions(command.copyInheritedSettings(program)));
}
program.addCommand(clearCacheCommand.copyInheritedSettings(program));
