import type { EditResult, KeywordEdit } from '../../protocol/editing';
import type { Engine } from '../../protocol/engine';
import { counted } from '../../protocol/wording';
import { type BatchOptions, dryRunOption, newCaptionsOption, runBatch, sumUp } from '../batch';
import { captionLine } from '../caption-line';
import { tell } from '../messages';
import { folderCommand } from '../options';
import { printJson, printLines } from '../output';
import { printable } from '../printable';
import {
  filesArgument,
  type SelectingOptions,
  selectByLanguage,
  tellWhyEmpty,
  whereOption,
} from '../selection';
import { describeUnknown, isKeyword } from '../unknown-terms';
import { withCaptions } from '../with-engine';
import { type EditFlags, editFrom, stepOptions } from './edit-steps';

type EditOptions = SelectingOptions & EditFlags & BatchOptions & { reviewed?: boolean };

export const editCommand = folderCommand(
  'edit',
  'change many captions at once, as one batch that undo takes back',
  [
    'captionwalk edit photos --rename "sea side=beach" --remove "* hair" --dry-run',
    'captionwalk edit photos trips --add holiday --where "beach AND NOT work"',
    'captionwalk edit photos --add ohwx --front ohwx --sort-after 1',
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
