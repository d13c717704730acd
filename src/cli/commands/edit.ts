import { InvalidArgumentError, Option } from 'commander';
import type { EditResult, KeywordEdit } from '../../protocol/editing';
import type { Engine } from '../../protocol/engine';
import { counted } from '../../protocol/wording';
import { type BatchOptions, dryRunOption, newCaptionsOption, runBatch, sumUp } from '../batch';
import { withCaptions } from '../collection';
import { folderCommand, repeated } from '../options';
import { captionLine, printable, printJson, printLines, tell } from '../output';
import {
  describeUnknown,
  filesArgument,
  isKeyword,
  type SelectingOptions,
  selectByLanguage,
  tellWhyEmpty,
  whereOption,
} from '../selection';

interface EditFlags
  extends Pick<
    KeywordEdit,
    'add' | 'remove' | 'front' | 'spaces' | 'dropRepeats' | 'canonical' | 'imply' | 'sortAfter' | 'language'
  > {
  rename?: string[];
  removeCategory?: string[];
  sortBy?: 'name' | 'category';
  replace?: string;
  with?: string;
  regex?: boolean;
  ignoreCase?: boolean;
}

const keywordOption = (flags: string, description: string) =>
  new Option(flags, `${description} (repeatable)`).argParser(repeated(keyword));

const stepOptions = [
  keywordOption('--remove <keyword>', 'remove a keyword, or those that match * and ?'),
  keywordOption('--rename <old=new>', 'rename a keyword in place; several to one name merges them'),
  new Option('--replace <text>', 'replace text anywhere in a caption'),
  new Option('--with <text>', 'what --replace puts in its place'),
  new Option('--regex', '--replace takes a regular expression, and --with may use $1'),
  new Option('--ignore-case', '--replace ignores letter case'),
  new Option('--spaces', 'turn underscores into spaces, sparing faces such as ^_^'),
  new Option('--drop-repeats', 'keep only the first of each keyword'),
  keywordOption('--add <keyword>', 'add a keyword where it is lacking'),
  new Option('--canonical', "replace aliases by their tags, from the folder's tag lists"),
  new Option('--imply', 'add the tags that the lists imply, and parents in a keyword tree'),
  new Option(
    '--remove-category <name>',
    "remove the lists' tags of a category, such as artist (repeatable)",
  ).argParser(repeated(String)),
  keywordOption('--front <keyword>', 'move a keyword to the very start'),
  new Option('--sort', 'sort the keywords by name, within each line').implies({ sortAfter: 0 }),
  new Option('--sort-by <order>', "sort them by name, or by the lists' categories").choices([
    'name',
    'category',
  ]),
  new Option('--sort-after <n>', 'sort them behind this many leading ones').argParser(wholeNumber),
  new Option('--language <code>', 'change only the captions in one language, such as de for photo.de.txt'),
];

function keyword(typed: string): string {
  if (typed.trim() === '') throw new InvalidArgumentError('A keyword cannot be empty.');
  return typed.trim();
}

function wholeNumber(typed: string): number {
  if (!/^\d+$/.test(typed)) throw new InvalidArgumentError('Give a whole number.');
  return Number(typed);
}

/** The edit that the options ask for, if any. The collection's terms settle what could be read two ways. */
async function editFrom(engine: Engine, options: EditFlags): Promise<KeywordEdit | undefined> {
  const { add, front, spaces, dropRepeats, canonical, imply, sortAfter, sortBy, remove, rename } = options;
  const edit: KeywordEdit = {
    ...(remove && (await removals(engine, remove))),
    rename: rename && (await Promise.all(rename.map((typed) => renaming(engine, typed)))),
    replace: replacement(options),
    spaces,
    dropRepeats,
    add,
    canonical,
    imply,
    removeCategories: options.removeCategory,
    front,
    sortAfter: sortBy ? (sortAfter ?? 0) : sortAfter,
    sortBy: sortBy === 'category' ? sortBy : undefined,
  };
  return Object.values(edit).some((step) => step !== undefined)
    ? { ...edit, language: options.language }
    : undefined;
}

/** `?` and `!?` are common keywords: once they are gone, the same command must not take every short one. */
const looksWild = (typed: string) =>
  typed.includes('*') || (typed.includes('?') && /[\p{L}\p{N}]/u.test(typed));

async function removals(engine: Engine, typed: string[]): Promise<KeywordEdit> {
  const found = await engine.lookUp(typed);
  const removeMatching = typed.filter((each, index) => looksWild(each) && !isKeyword(found[index]));
  return { remove: typed.filter((each) => !removeMatching.includes(each)), removeMatching };
}

async function renaming(engine: Engine, typed: string): Promise<{ from: string; to: string }> {
  const plain = (side: string) => side.replaceAll('\\=', '=').trim();
  const readings = [...typed.matchAll(/(?<!\\)=/g)]
    .map(({ index }) => ({ from: plain(typed.slice(0, index)), to: plain(typed.slice(index + 1)) }))
    .filter(({ from, to }) => from && to);
  if (readings.length === 0) throw new Error(`--rename takes OLD=NEW, not "${typed}".`);
  if (readings.length === 1) return readings[0];
  const found = await engine.lookUp(readings.map(({ from }) => from));
  const known = readings.filter((_, index) => isKeyword(found[index]));
  if (known.length > 1) {
    throw new Error(
      `--rename "${typed}" may rename "${known[0].from}" or "${known[1].from}". Write \\= for an = within a keyword.`,
    );
  }
  return known[0] ?? readings[0];
}

function replacement({ replace: from, with: to, regex, ignoreCase }: EditFlags): KeywordEdit['replace'] {
  if ((from ?? to ?? regex ?? ignoreCase) === undefined) return undefined;
  if (!from || to === undefined)
    throw new Error('Replacing takes --replace TEXT and --with TEXT. The second may be "".');
  return { from, to, regex, ignoreCase };
}

type EditOptions = SelectingOptions & EditFlags & BatchOptions & { reviewed?: boolean };

export const editCommand = folderCommand(
  'edit',
  'change many captions at once, as one batch that undo takes back',
  [
    'captionwalk edit photos --rename "sea side=beach" --remove "* hair" --dry-run',
    'captionwalk edit photos trips --add holiday --where "beach AND NOT work"',
    'captionwalk edit photos --add ohwx --front ohwx --sort-after 1',
    'captionwalk edit photos --canonical --imply --remove-category meta --sort-by category',
    'captionwalk edit photos trips/lake.jpg --reviewed',
  ],
).addArgument(filesArgument());

for (const option of [...stepOptions, whereOption, dryRunOption, newCaptionsOption])
  editCommand.addOption(option);

editCommand
  .option('--reviewed', 'mark the items as looked at by a person')
  .action((folder: string, typed: string[], options: EditOptions) =>
    withCaptions(folder, options, async (engine) => {
      const edit = await editFrom(engine, options);
      if (!edit && !options.reviewed) {
        throw new Error('Say what to change, such as --add, --remove or --rename. --help lists the rest.');
      }
      const groups = await selectByLanguage(engine, folder, typed, options);
      const files = [...new Set(groups.flatMap((group) => group.files))];
      if (files.length === 0) return tellWhyEmpty(engine, options);

      const unreviewed = options.reviewed ? await engine.select({ paths: files, where: 'unreviewed' }) : [];
      const changed = edit ? await change(engine, edit, groups, options) : [];
      if (!edit && !options.dryRun) await engine.markReviewed(unreviewed);
      if (options.reviewed) await tellReviewed(engine, unreviewed, changed, options);
    }),
  );

async function change(
  engine: Engine,
  edit: KeywordEdit,
  groups: { files: string[]; language?: string }[],
  options: EditOptions,
): Promise<string[]> {
  const edits = groups.map(({ files, language }) => ({
    ...edit,
    files,
    language: edit.language ?? language,
  }));
  const result = await runBatch(engine, { edits, reviewed: options.reviewed }, options);
  const { changed } = result;
  await (options.json ? printKeywords(changed) : printLines(changed.flatMap(beforeAndAfter)));
  sumUp(result, options);
  if (changed.length === 0) {
    const named = [
      ...(edit.remove ?? []),
      ...(edit.rename ?? []).map(({ from }) => from),
      ...(edit.front ?? []),
    ];
    const unknown = (await engine.lookUp(named)).filter((found) => !isKeyword(found));
    tell(`No caption changed. ${await describeUnknown(engine, unknown)}`.trim());
  }
  return changed.map(({ file }) => file);
}

async function tellReviewed(
  engine: Engine,
  unreviewed: string[],
  printed: string[],
  { dryRun, json }: EditOptions,
): Promise<void> {
  // An item whose edit was refused keeps its mark.
  const left = new Set(dryRun ? [] : await engine.select({ paths: unreviewed, where: 'unreviewed' }));
  const files = unreviewed.filter((file) => !left.has(file));
  if (!json) return tell(`${dryRun ? 'Would mark' : 'Marked'} ${counted(files.length, 'item')} as reviewed.`);
  const seen = new Set(printed);
  await printKeywords(await engine.items(files.filter((file) => !seen.has(file))));
}

function printKeywords(items: { file: string; keywords: string[] }[]): Promise<void> {
  return printJson(items.map(({ file, keywords }) => ({ file, keywords })));
}

function beforeAndAfter(item: EditResult['changed'][number]): string[] {
  return [item.file, `  - ${captionLine(item.before)}`, `  + ${captionLine(item)}`].map((line) =>
    printable(line.trimEnd()),
  );
}
