import { tmpdir } from 'node:os';
import { Argument, Command, Option } from 'commander';
import { positiveInteger, presetOption } from '../src/cli/options';
import { tell } from '../src/cli/output';
import { MODEL_IDS } from '../src/models/registry';
import { messageOf } from '../src/protocol/wording';
import { ablation } from './ablation';
import { actions } from './actions';
import { articles } from './articles';
import { asSaved } from './as-saved';
import { audit } from './audit';
import { AUDIT_PARTS, auditSpeed } from './audit-speed';
import { candidates } from './candidates';
import { describe } from './describe';
import { documents } from './documents';
import { esc10 } from './esc10';
import { evalSpeed } from './eval-speed';
import { everything } from './everything/index';
import { fewCaptions } from './few-captions';
import { fidelity } from './fidelity';
import { firstKeywords } from './first-keywords';
import { gpu } from './gpu';
import { indexSpeed } from './index-speed';
import { languages } from './languages';
import { CAPTION_KINDS } from './large-set';
import { mediaSpeed } from './media-speed';
import { million } from './million';
import { shardImport } from './million-shards';
import { multi30k } from './multi30k';
import { neighbours } from './neighbours';
import { networkDrive } from './network-drive/index';
import { next } from './next';
import { noCaptions } from './no-captions';
import { paper } from './paper';
import { quality } from './quality';
import { querySpeed } from './query-speed';
import { records } from './records';
import { rename } from './rename';
import { reopen } from './reopen';
import { scale } from './scale';
import { search } from './search';
import { searchSpeed } from './search-speed';
import { searchText } from './search-text';
import { sentenceKeys } from './sentence-keys';
import { SET_NAMES } from './sets';
import { spokenWords } from './spoken-words';
import { TABLE_KINDS, tableRow } from './table-row';
import { STORE } from './trial';
import { walk } from './walk';
import { wordList } from './word-list';
import { writerFidelity } from './writer-fidelity';
import { writerSpeed } from './writer-speed';

const data = new Option('--data <dir>', 'the directory that holds the sets, such as corel5k/')
  .env('CAPTIONWALK_DATA')
  .makeOptionMandatory();
const split = new Option(
  '--split <name>',
  'validation scores a tenth of the training items, for choosing things',
)
  .choices(['test', 'validation'])
  .default('test');
const ownSplit = new Option(split.flags, 'validation is for choosing things')
  .choices(['test', 'validation'])
  .default('test');
const largeCount = new Option('--count <n>', 'how many items').argParser(positiveInteger).default(100_000);
const largeCaptions = new Option('--captions <kind>', 'about 6 keywords a picture, 40 tags or 150 words')
  .choices(CAPTION_KINDS)
  .default('short');
const largeStore = new Option(
  '--store <dir>',
  "a store that may have the set's vectors, in place of the benchmarks' own",
);

const program = new Command('npm run bench --');

/** A benchmark of suggestions on a labelled set. */
function setCommand(name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .addOption(new Option(data.flags, data.description).env('CAPTIONWALK_DATA'))
    .addOption(split)
    .addOption(presetOption)
    .option('--limit <n>', 'take a fixed sample of the pictures, for a quick check', positiveInteger)
    .option('--names', "keep the demo's readable folder and file names");
}

const set = new Argument('<set>', 'the labelled set').choices(SET_NAMES);
const draws = new Option('--draws <n>', 'how many seeded draws of each share of the captions')
  .argParser(positiveInteger)
  .default(3);

setCommand('corel5k', 'suggestions and completion on Corel5k').action((options) =>
  quality('corel5k', options),
);
setCommand('demo', "the same on the demo's emoji").action((options) => quality('demo', options));
setCommand('languages', "German suggestions on the demo's emoji, with and without English sidecars").action(
  languages,
);
setCommand(
  'few-captions',
  'accuracy from few captions, beside baselines, calibration, and what is written by default',
)
  .addArgument(set)
  .addOption(draws)
  .option('--captions <counts>', 'how many captions to learn from, such as 0,10,45', (list) =>
    list.split(',').map(Number),
  )
  .action(fewCaptions);
program
  .command('no-captions')
  .description('keywords for Flickr8k and Corel5k with no captions, beside cosines alone')
  .addOption(data)
  .addOption(split)
  .action(noCaptions);
setCommand('ablation', 'quality with each idea left out')
  .addArgument(set)
  .addOption(draws)
  .option('--shares <list>', 'the shares of the captions to learn from, such as 0.01,1', (list) =>
    list.split(',').map(Number),
  )
  .option(
    '--rows <pattern>',
    'only the rows that match, such as "walk$|prior"',
    (pattern) => new RegExp(pattern),
  )
  .option('--no-keys', 'leave out keys per keyword, which takes longest')
  .action(ablation);
setCommand('next', 'the errors left by 60 captions that next chooses, beside random ones')
  .addArgument(set)
  .addOption(draws)
  .action(next);
setCommand('candidates', "how much of a term's first screenful of candidates is right")
  .addArgument(set)
  .action(candidates);
program
  .command('search')
  .description(
    "the pictures that four rounds of feedback find on Corel5k's themes, beside the paper's method",
  )
  .addOption(data)
  .addOption(split)
  .addOption(presetOption)
  .option('--plot <file>', 'write precision by round as SVG')
  .action(search);
program
  .command('sentence-keys')
  .description('the keys that completion saves on sentences, beside 4-grams and without the writing model')
  .addArgument(new Argument('[set]', 'the captioned set').choices(['flickr8k', 'logos']).default('flickr8k'))
  .addOption(data)
  .addOption(split)
  .option('--no-captions', 'leave the training captions out of the folder')
  .addOption(presetOption)
  .option('--limit <n>', 'take a fixed sample of the test pictures', positiveInteger)
  .action(sentenceKeys);
program
  .command('describe')
  .description(
    "the first sentences written for Flickr8k's pictures, with and without captions, beside the bare model's",
  )
  .addOption(data)
  .addOption(ownSplit)
  .addOption(presetOption)
  .option('--folder <path>', "a captioned folder in Flickr8k's place: a quarter of its captions are withheld")
  .option('--limit <n>', 'how many pictures to describe', positiveInteger)
  .option('--dump <directory>', "write each method's sentences there, with their pictures and confidences")
  .action(describe);
program
  .command('search-text')
  .description("how often a Flickr8k sentence finds its picture first, and a search's time in a large folder")
  .addOption(data)
  .addOption(ownSplit)
  .addOption(largeCount)
  .action(searchText);
program.command('search-speed').description('a round of search, on synthetic vectors').action(searchSpeed);
program
  .command('paper')
  .description("the paper's accuracy, similar terms and sweeps of c and k, on Corel5k")
  .addOption(data)
  .addOption(split)
  .action(paper);
program
  .command('audit')
  .description('how many planted wrong keywords and copies the audit finds')
  .addOption(data)
  .addOption(ownSplit)
  .addOption(presetOption)
  .addOption(new Option('--only <part>', 'run one half').choices(['keywords', 'copies']))
  .action(audit);
program
  .command('audit-speed')
  .description('the time of each part of the audit on a large set, the first time, again and after an edit')
  .addOption(data)
  .addOption(largeCount)
  .addOption(largeCaptions)
  .addOption(largeStore)
  .addOption(
    new Option('--skip <part...>', 'leave these out; only the edit writes in the set')
      .choices(AUDIT_PARTS)
      .default([]),
  )
  .action(auditSpeed);
program
  .command('articles')
  .description("captions for a book's figures, beside simple rules and the published models")
  .addOption(data)
  .addOption(split)
  .addOption(presetOption)
  .option('--book <dir>', 'a book in Markdown, within the data directory', 'us-history')
  .option('--print', 'print the default captions, to be read')
  .action(articles);
program.command('walk').description("one walk's speed, beside igraph's").addOption(data).action(walk);
program
  .command('index-speed')
  .description("a cold index with the models, beside PyTorch's")
  .addOption(data)
  .option('--count <n>', 'how many Corel5k pictures', positiveInteger, 1500)
  .option('--large <n>', 'how many 12-megapixel JPEGs', positiveInteger, 300)
  .addOption(
    new Option('--preset <name>', 'which index to time').choices(['default', 'quick']).default('default'),
  )
  .action(indexSpeed);
program
  .command('first-keywords')
  .description('from opening an unindexed folder to the first keywords of the picture in front')
  .addOption(data)
  .action(firstKeywords);
program
  .command('fidelity')
  .description("the models' accuracy against fp32, and their outputs against PyTorch's")
  .addOption(data)
  .option('--count <n>', 'how many training pictures of each kind', positiveInteger, 700)
  .option('--patches <n...>', "patches a picture to try, in place of the product's")
  .addOption(
    new Option('--model <id>', 'only this model').choices(MODEL_IDS.filter((id) => id !== 'smolvlm-500m')),
  )
  .action(fidelity);
program
  .command('writer-fidelity')
  .description("the writing model's next tokens and sentences against PyTorch's")
  .addOption(data)
  .option('--count <n>', 'how many training pictures', positiveInteger, 40)
  .option('--threads <n>', 'for each program', positiveInteger, 2)
  .action(writerFidelity);
program
  .command('writer-speed')
  .description('one greedy sentence beside transformers, and the next tokens after a key')
  .addOption(data)
  .option('--count <n>', 'how many training pictures', positiveInteger, 10)
  .option('--threads <n>', 'for each program', positiveInteger, 2)
  .action(writerSpeed);
program
  .command('as-saved')
  .description("awkward caption files against their right readings, and real ones against ExifTool's")
  .addOption(data)
  .action(asSaved);
program
  .command('word-list')
  .description('how soon a long word list serves')
  .addOption(data)
  .option('--count <n>', 'how many words', positiveInteger, 100_000)
  .action(wordList);
program
  .command('rename')
  .description('renaming a keyword in every sidecar, beside sed -i')
  .option('--dir <dir>', 'where to make the files, which chooses the file system', tmpdir())
  .option('--count <n>', 'how many sidecars', positiveInteger, 10_000)
  .option('--runs <n>', 'how many turns each program gets', positiveInteger, 5)
  .action(rename);
program
  .command('esc10')
  .description('suggestions for everyday sounds, each fold held out in turn, beside MFCCs')
  .addOption(data)
  .addOption(ownSplit)
  .action(esc10);
program
  .command('spoken-words')
  .description('the same for digits in synthetic voices at 8 kHz')
  .action(spokenWords);
program
  .command('multi30k')
  .description('the German counterparts of English words, beside Dice co-occurrence')
  .addOption(data)
  .addOption(ownSplit)
  .action(multi30k);
program
  .command('records')
  .description('hidden cells of real tables, beside the mode or mean and nearest neighbours')
  .addOption(ownSplit)
  .action(records);
program
  .command('actions')
  .description('action clips of people held out, beside a motion map')
  .addOption(data)
  .addOption(ownSplit)
  .addOption(presetOption)
  .action(actions);
program
  .command('media-speed')
  .description('a cold index of generated sounds and 720p clips, short and long')
  .addOption(presetOption)
  .action(mediaSpeed);
program
  .command('documents')
  .description("tags for a textbook's pages and for READMEs, beside the commonest")
  .addOption(data)
  .addOption(ownSplit)
  .action(documents);
program
  .command('scale')
  .description('the time of each query, accuracy and memory, on a large set made from the real ones')
  .addOption(data)
  .addOption(presetOption)
  .addOption(largeCount)
  .addOption(largeCaptions)
  .addOption(largeStore)
  .addOption(new Option('--only <part>', 'time the typing and the saves alone').choices(['completion']))
  .action(scale);
program
  .command('query-speed')
  .description('the time of search, guidance and sentences on the large set, without the writing model')
  .addOption(data)
  .addOption(largeCount)
  .addOption(largeCaptions)
  .addOption(largeStore)
  .action(querySpeed);
program
  .command('eval-speed')
  .description('the time of eval on Corel5k and on 1,000 prose captions (Linux)')
  .addOption(data)
  .addOption(presetOption)
  .addOption(largeStore)
  .addOption(new Option('--only <set>', 'time one of the two').choices(['corel5k', 'prose']))
  .action(evalSpeed);
program
  .command('neighbours')
  .description('recall and accuracy of the approximate links, beside exact ones')
  .addOption(data)
  .addOption(largeCount)
  .addOption(largeStore)
  .action(neighbours);
program
  .command('everything')
  .description('every feature through the library, the editor and the command line, at three sizes')
  .addOption(data)
  .addOption(
    new Option('--count <n...>', 'how many items').argParser((typed, earlier: number[] | undefined) => [
      ...(earlier ?? []),
      positiveInteger(typed),
    ]),
  )
  .addOption(
    new Option('--through <interface...>')
      .choices(['library', 'editor', 'cli'])
      .default(['library', 'editor', 'cli']),
  )
  .addOption(presetOption)
  .addOption(largeCaptions)
  .option('--store <dir>', 'a store that is kept between runs', STORE)
  .option('--limit <seconds>', 'when to give up on one use of a feature', positiveInteger, 20)
  .option('--skip <feature...>', 'leave out the features whose names start so', [])
  .option('--only <feature...>', 'time only those that start so, such as opening gallery preview')
  .action(everything);
program
  .command('table-row')
  .description('saving one row of a large table, until the index has it (Linux)')
  .addOption(data)
  .addOption(largeCount)
  .addOption(largeCaptions)
  .addOption(new Option('--tables <kind...>').choices(TABLE_KINDS).default(TABLE_KINDS))
  .action(tableRow);
program
  .command('gpu')
  .description("a graphics card's speed and results beside the processor's, on your own pictures")
  .argument('<folder>', 'some hundreds of pictures, or more')
  .addOption(
    new Option('--models <id...>', 'whose graphs to compare')
      .choices(MODEL_IDS)
      .default(['dinov2-small', 'siglip2-base']),
  )
  .option('--count <n>', 'how many pictures to compare', positiveInteger, 20)
  .option('--no-index', 'leave out the two cold indexes')
  .action(gpu);
program
  .command('network-drive')
  .description('RAW files with sidecars on a slow drive: the time and the bytes read (Linux, with cc)')
  .option('--count <n>', 'how many RAW files', positiveInteger, 20_000)
  .option('--milliseconds <n>', 'the delay on each file operation', positiveInteger, 2)
  .addOption(presetOption)
  .option('--beside <dir>', 'another checkout, built, to run in turn with this one')
  .addOption(new Option('--only <part>', 'run one half').choices(['scans', 'bytes']))
  .action(networkDrive);
program
  .command('million')
  .description('time and memory of each phase with imported vectors, on a synthetic folder (Linux)')
  .option('--count <n>', 'how many items', positiveInteger, 1_000_000)
  .option('--embedded', "import both models' vectors as embed writes them, in place of .npy")
  .action(million);
program
  .command('shard-import')
  .description('how the time to import synthetic shards grows with the items, which take 17 kB of disk each')
  .addOption(largeCount)
  .action(shardImport);
program
  .command('reopen')
  .description('the time to reopen a large unchanged folder, and its memory once idle models have gone')
  .addOption(data)
  .addOption(presetOption)
  .addOption(largeCount)
  .addOption(largeCaptions)
  .addOption(largeStore)
  .option('--saves', 'also save captions in it, and remove them again')
  .option('--first', 'instead, time its first opening once its vectors are cached')
  .action(reopen);

program.parseAsync().catch((error) => {
  tell(`error: ${messageOf(error)}`);
  process.exitCode = 1;
});
