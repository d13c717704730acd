import { Command, Option } from 'commander';
import { messageOf, tell } from '../src/cli/messages';
import { presetOption } from '../src/cli/options';
import { corel5k } from './corel5k';
import { demo } from './demo';
import { paper } from './paper';
import { walk } from './walk';

const data = new Option('--data <dir>', 'the directory that holds corel5k/')
  .env('CAPTIONWALK_DATA')
  .makeOptionMandatory();
const split = new Option(
  '--split <name>',
  'validation scores a tenth of the training items, for choosing things',
)
  .choices(['test', 'validation'])
  .default('test');

const program = new Command('npm run bench --');
program
  .command('corel5k')
  .description('suggestions and completion on Corel5k')
  .addOption(data)
  .addOption(split)
  .addOption(presetOption)
  .action(corel5k);
program
  .command('demo')
  .description("the same on the demo's emoji")
  .option('--data <dir>', 'not needed: the emoji come from npm')
  .addOption(split)
  .addOption(presetOption)
  .action(demo);
program
  .command('paper')
  .description("the paper's accuracy, similar terms and sweeps of c and k, on Corel5k")
  .addOption(data)
  .addOption(split)
  .action(paper);
program.command('walk').description("one walk's speed, beside igraph's").addOption(data).action(walk);

program.parseAsync().catch((error) => {
  tell(`error: ${messageOf(error)}`);
  process.exitCode = 1;
});
