import { InvalidArgumentError } from 'commander';
import { FIELD_KINDS, type FieldKind, type Records } from '../protocol/records';
import { tellProblems } from './messages';
import { type FolderOptions, folderCommand, isRecords } from './options';

export type RecordOptions = FolderOptions & { id?: string; field?: [string, FieldKind][] };

/** Options that would be ignored without a word, were they not refused. */
const FOR_FOLDERS = [
  'vectors',
  'write',
  'dryRun',
  'where',
  'training',
  'include',
  'exclude',
  'learnFrom',
  'never',
];
const MOST_WARNINGS = 20;

function addField(typed: string, earlier: [string, FieldKind][] = []): [string, FieldKind][] {
  const kind = FIELD_KINDS.find((each) => typed.endsWith(`=${each}`));
  if (!kind)
    throw new InvalidArgumentError(`Give NAME=KIND, where KIND is one of ${FIELD_KINDS.join(', ')}.`);
  return [...earlier, [typed.slice(0, -kind.length - 1), kind]];
}

/** A command that takes a file of records in place of a folder. */
export function collectionCommand(name: string, description: string, examples: string[]) {
  return folderCommand(name, description, examples, true)
    .option('--id <field>', 'the field that names the records (default: id, or else row numbers)')
    .option('--field <name=kind>', `read a field as one of: ${FIELD_KINDS.join(', ')} (repeatable)`, addField)
    .hook('preAction', (command) => {
      const { id, field } = command.opts<RecordOptions>();
      if ((id ?? field) !== undefined && !isRecords(command.args[0]))
        throw new Error('--id and --field are for a file of records, not a folder.');
    });
}

export async function withRecords(
  file: string,
  options: RecordOptions,
  job: (records: Records) => Promise<void>,
): Promise<void> {
  const refused = FOR_FOLDERS.find((name) => name in options);
  if (refused) {
    const flag = refused.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`);
    throw new Error(`--${flag} is for folders. A file of records is read whole, and never written.`);
  }
  const { openRecords } = await import('../engine/records/index');
  const { id, encoding, field = [] } = options;
  const records = await openRecords(file, { id, encoding, kinds: Object.fromEntries(field) });
  await job(records);
  const { problems } = records.summary();
  tellProblems(problems.slice(0, MOST_WARNINGS));
  const more = problems.length - MOST_WARNINGS;
  if (more > 0)
    tellProblems([{ ...problems[0], message: `${more} more problems. "index --json" lists all.` }]);
}
