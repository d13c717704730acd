import { resolve } from 'node:path';
import { InvalidArgumentError } from 'commander';
import type { ExportFormat } from '../../protocol/editing';
import { counted } from '../../protocol/wording';
import { withCaptions } from '../collection';
import { folderCommand } from '../options';
import { printable, printJson, printLines, tell, tellAboutXmp, tellProblems, tellRefusals } from '../output';
import { filesArgument, type SelectingOptions, selectFiles, tellWhyEmpty, whereOption } from '../selection';

type ExportOptions = SelectingOptions & { format: ExportFormat; out: string; force?: boolean };

const ALIASES: Record<ExportFormat, string[]> = {
  txt: ['text', 'sidecar', 'sidecars', 'kohya'],
  jsonl: ['hf', 'huggingface', 'hf-jsonl', 'huggingface-jsonl', 'ndjson'],
  csv: ['hf-csv', 'huggingface-csv'],
  spreadsheet: ['excel'],
  coco: ['coco-json'],
  xmp: [],
  exiftool: ['args', 'argfile', 'exiftool-args'],
};
const FORMATS = Object.keys(ALIASES) as ExportFormat[];

function formatNamed(typed: string): ExportFormat {
  const name = typed.toLowerCase().replace(/^\./, '');
  const format = FORMATS.find((each) => each === name || ALIASES[each].includes(name));
  if (!format) throw new InvalidArgumentError(`The formats are ${FORMATS.join(', ')}.`);
  return format;
}

function outPath(typed: string): string {
  if (typed === '') throw new InvalidArgumentError('Name a file or a directory.');
  return resolve(typed);
}

export const exportCommand = folderCommand('export', 'write the captions in another format', [
  'captionwalk export photos --format jsonl --out photos/metadata.jsonl',
  'captionwalk export photos --format txt --out captions --where "NOT unreviewed"',
])
  .addArgument(filesArgument())
  .requiredOption('--format <name>', `one of ${FORMATS.join(', ')}`, formatNamed)
  .requiredOption('--out <path>', 'a directory for txt and xmp, and otherwise a file', outPath)
  .addOption(whereOption)
  .option('--force', 'replace what is there, unless captions are read from it')
  .action((folder: string, typed: string[], options: ExportOptions) =>
    withCaptions(folder, options, async (engine) => {
      const { format, out, force, json } = options;
      const files = await selectFiles(engine, folder, typed, options);
      // What an earlier export held beyond the captions can be told only while it is there.
      const earlier = await engine.problems();
      const { items, refused, notes = [] } = await engine.export({ format, out, files, overwrite: force });
      if (items === 0 && refused.length > 0)
        throw new Error(`Nothing was exported. ${refused[0].path}: ${refused[0].message}`);
      if (json) await printJson([{ items }]);
      else await printLines([printable(`Exported ${counted(items, 'item')} to ${out}.`)]);
      tellProblems(earlier);
      tellRefusals(refused);
      for (const note of notes) tell(`note: ${note}`);
      if (files.length === 0) await tellWhyEmpty(engine, options);
      if (format === 'xmp' && items > 0) tellAboutXmp();
    }),
  );
