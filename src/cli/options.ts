import { existsSync, statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { parseAddress } from '../engine/caption-server/address';
import { PRESETS } from '../engine/presets';
import type { EngineOptions } from '../protocol/engine';
import { isRecordsFile } from '../protocol/records';

export interface FolderOptions
  extends Pick<
    EngineOptions,
    'store' | 'preset' | 'include' | 'exclude' | 'encoding' | 'ffmpeg' | 'vectors' | 'confined' | 'gpu'
  > {
  json?: boolean;
  model?: string;
  learnFrom?: string[];
  never?: string[];
  server?: string;
  serverModel?: string;
}

/** The help leaves out `paper`, which is for comparing methods and not for everyday use. */
export const presetOption = new Option(
  '--preset <name>',
  'default; quick, with the small model alone; or offline, with none',
)
  .argParser((typed) => {
    if (Object.hasOwn(PRESETS, typed)) return typed;
    throw new InvalidArgumentError(`Allowed choices are ${Object.keys(PRESETS).join(', ')}.`);
  })
  .default('default');

export const SHARED_OPTIONS_HEADING = 'Options that the commands share:';

export function folderCommand(
  name: string,
  description: string,
  examples: string[],
  takesRecords = false,
): Command {
  return new Command(name)
    .description(description)
    .argument(
      '<folder>',
      `the folder of pictures, sounds, clips or documents${takesRecords ? ', or a .jsonl or .csv file of records' : ''}`,
      (typed) => (takesRecords && isRecords(typed) ? typed : folderArgument(typed)),
    )
    .addHelpText('after', `\nExamples:\n${examples.map((example) => `  ${example}`).join('\n')}`);
}

/** Adds the options that every command on a folder takes. They come last, so its help opens with its own. */
export function withSharedOptions(command: Command): Command {
  return command
    .optionsGroup(SHARED_OPTIONS_HEADING)
    .option('--json', 'print JSON Lines')
    .option('--store <dir>', 'where to keep the cache and undo history (default: per user)', storeFolder)
    .addOption(presetOption)
    .option(
      '--model <dir>',
      "a folder with the models' weights (default: download them once)",
      existingFolder,
    )
    .option('--gpu', 'run the models on the graphics card, if a trial finds it faster')
    .option(
      '--vectors <dir>',
      'use the shards of embed, or .npy vectors (index remembers those)',
      vectorsPath,
    )
    .option('--no-vectors', 'ignore the remembered vectors (index forgets them)')
    .option('--ffmpeg <program>', 'decodes sound and video (default: ffmpeg on the PATH)')
    .option('--learn-from <dir>', 'also learn from a captioned folder (repeatable)', repeated(existingFolder))
    .option(
      '--never <pattern>',
      'do not suggest matching terms, with * and ? (repeatable)',
      repeated(pattern),
    )
    .option('--include <glob>', 'take only matching items (repeatable)', repeated(String))
    .option('--exclude <glob>', 'leave out matching items (repeatable)', repeated(String))
    .option('--confined', 'follow no symbolic link that leads out of the folder')
    .option('--encoding <name>', 'the encoding of text without a byte order mark (default: utf-8)')
    .helpOption('-h, --help', 'show this help');
}

/** For a command that writes sentences. */
export function withServerOptions(command: Command): Command {
  return command
    .option(
      '--server <url>',
      'have this OpenAI-compatible server write from the pictures (key: CAPTIONWALK_SERVER_KEY)',
    )
    .option('--server-model <name>', "the server's model, where it has several")
    .hook('preAction', (called) => {
      const { server, serverModel, preset } = called.opts<FolderOptions>();
      if (server !== undefined) parseAddress(server);
      else if (serverModel !== undefined) throw new Error('--server-model needs --server.');
      if (server && preset === 'paper') throw new Error('The paper preset uses no caption server.');
    });
}

export const captionServerOf = ({ server, serverModel }: FolderOptions): EngineOptions['captionServer'] =>
  server ? { url: server, model: serverModel, key: process.env.CAPTIONWALK_SERVER_KEY } : undefined;

export const isRecords = (path: string) => isRecordsFile(path) && !isFolder(path);

function folderArgument(folder: string): string {
  // An unset shell variable must not stand for the current directory.
  if (folder === '') throw new InvalidArgumentError('Name a folder, or . for this one.');
  if (!existsSync(folder) || isFolder(folder)) return folder;
  if (isRecordsFile(folder))
    throw new Error(`${folder} is a file. Only index, suggest, terms and audit take records.`);
  throw new Error(`${folder} is a file. Name its folder first: "${dirname(folder)}" "${basename(folder)}"`);
}

function storeFolder(typed: string): string {
  let nearest = resolve(typed);
  while (!existsSync(nearest) && nearest !== dirname(nearest)) nearest = dirname(nearest);
  if (existsSync(nearest) && !isFolder(nearest))
    throw new Error(`--store needs a folder, and ${nearest} is a file.`);
  return typed;
}

function vectorsPath(typed: string): string {
  if (!existsSync(typed)) throw new Error(`There are no vectors at "${typed}": it does not exist.`);
  return resolve(typed);
}

export function pattern(typed: string): string {
  if (typed.trim() === '') throw new Error('A never-suggest pattern cannot be empty.');
  return typed.trim();
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

export function existingFolder(typed: string): string {
  if (!isFolder(typed)) throw new Error(`"${typed}" is no folder.`);
  return resolve(typed);
}

export function repeated(parse: (typed: string) => string) {
  return (typed: string, earlier: string[] = []) => [...earlier, parse(typed)];
}

export function positiveInteger(text: string): number {
  if (!/^0*[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number, 1 or more.');
  return Math.min(Number(text), Number.MAX_SAFE_INTEGER);
}

export function chance(typed: string): number {
  const value = typed.endsWith('%') ? Number(typed.slice(0, -1)) / 100 : Number(typed);
  if (/\d/.test(typed) && value >= 0 && value <= 1) return value;
  throw new InvalidArgumentError('Give a number from 0 to 1, such as 0.7, or 70%.');
}
