import {
  chmodSync,
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, parse } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import sharp from 'sharp';
import type { Words } from '../src/protocol/editing';
import { runCli } from './cli';
import { printTable } from './markdown';

type Caption = Words & { file: string };
type Expected = Partial<Words> & { problem?: boolean; afterAddingNew?: string };
type ExifToolReading = { SourceFile: string } & Record<string, string | string[] | undefined>;

interface Check {
  what: string;
  where: string;
  got: unknown;
  expected: unknown;
}

/** Holds the command line to the right readings of awkward caption files, and to ExifTool's of real ones. */
export async function asSaved({ data }: { data: string }): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), 'captionwalk-as-saved-'));
  const copy = (...steps: string[]) => {
    const folder = join(scratch, ...steps);
    cpSync(join(data, ...steps), folder, { recursive: true });
    // The data may be kept read-only, and we refuse to write such files.
    for (const name of ['.', ...namesIn(folder)]) chmodSync(join(folder, name), 0o755);
    return folder;
  };
  try {
    const cases: Record<string, Record<string, Expected>> = readJson(join(data, 'as-saved', 'expected.json'));
    const readings: ExifToolReading[] = readJson(join(data, 'formats', 'keywords.exiftool.json'));
    report([
      ...Object.entries(cases).flatMap(([name, items]) => [...checkCase(copy('as-saved', name), items)]),
      ...(await checkArchive(copy('formats', 'keywords'), readings)),
    ]);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

const namesIn = (folder: string) => readdirSync(folder, { recursive: true, encoding: 'utf8' });
const readJson = (path: string) => JSON.parse(readFileSync(path, 'utf8'));

function run<Row>(command: string, folder: string, args: string[] = [], store = 'store'): Row[] {
  return runCli([command, folder, ...args, '--preset', 'offline', '--store', `${folder}.${store}`]);
}

function captionsOf(folder: string, store?: string): Map<string, Words> {
  const rows = run<Caption>('captions', folder, [], store);
  return new Map(rows.map(({ file, keywords, sentences }) => [file, { keywords, sentences }]));
}

function bytesOf(folder: string): Record<string, string> {
  const files = namesIn(folder).filter((name) => statSync(join(folder, name)).isFile());
  return Object.fromEntries(files.map((name) => [name, readFileSync(join(folder, name), 'base64')]));
}

function* checkCase(folder: string, items: Record<string, Expected>): Generator<Check> {
  const name = parse(folder).base;
  const before = bytesOf(folder);
  const [{ problems }] = run<{ problems: { file: string }[] }>('index', folder);
  const read = captionsOf(folder);
  run('edit', folder, ['--add', 'new']);
  const reread = captionsOf(folder, 'fresh');

  for (const [file, { problem = false, keywords, sentences, afterAddingNew }] of Object.entries(items)) {
    const where = `${name}/${file}`;
    yield {
      what: 'Named as a problem, or not',
      where,
      got: problems.some((each) => each.file === file),
      expected: problem,
    };
    if (!keywords) continue;
    yield { what: 'Reading', where, got: read.get(file), expected: { keywords, sentences } };
    const added = { keywords: [...keywords, 'new'].sort(), sentences };
    const got = { ...reread.get(file), keywords: reread.get(file)?.keywords.toSorted() };
    yield { what: 'Reading after adding a keyword', where, got, expected: added };
    if (afterAddingNew === undefined) continue;
    const text = readFileSync(join(folder, `${parse(file).name}.txt`), 'utf8');
    yield { what: 'Text after adding a keyword', where, got: text, expected: afterAddingNew };
  }
  run('undo', folder);
  const after = bytesOf(folder);
  const differing = Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]);
  yield { what: 'Undo restores every byte', where: name, got: differing, expected: [] };
}

async function checkArchive(folder: string, readings: ExifToolReading[]): Promise<Check[]> {
  const expected = new Map<string, Words>();
  const isSidecar = ({ SourceFile }: ExifToolReading) => Number(SourceFile.endsWith('.xmp'));
  // Sidecars come last, and so win.
  for (const reading of readings.toSorted((a, b) => isSidecar(a) - isSidecar(b))) {
    const file = `${parse(reading.SourceFile).name}.jpg`;
    const picture = sharp({ create: { width: 64, height: 64, channels: 3, background: 'teal' } });
    if (!existsSync(join(folder, file))) await picture.toFile(join(folder, file));
    const field = (...tags: string[]) => [...new Set(tags.flatMap((tag) => reading[tag] ?? []))];
    expected.set(file, {
      keywords: field('Subject', 'Keywords'),
      sentences: field('Description', 'Caption-Abstract'),
    });
  }
  const read = captionsOf(folder);
  const removed = [...expected.values()].map(({ keywords }) => keywords[0]);
  run(
    'edit',
    folder,
    removed.flatMap((keyword) => ['--remove', keyword]),
  );
  const reread = captionsOf(folder, 'fresh');
  return [...expected].flatMap(([where, { keywords, sentences }]) => [
    { what: "ExifTool's keywords", where, got: read.get(where)?.keywords, expected: keywords },
    // Alt text follows the description, and is not among the fields that ExifTool was asked for.
    { what: "ExifTool's description", where, got: read.get(where)?.sentences[0], expected: sentences[0] },
    {
      what: 'A removed keyword stays gone',
      where,
      got: reread.get(where)?.keywords,
      expected: keywords.filter((keyword) => !removed.includes(keyword)),
    },
  ]);
}

function report(checks: Check[]): void {
  const failed = checks.filter(({ got, expected }) => !isDeepStrictEqual(got, expected));
  const count = (list: Check[], kind: string) => list.filter(({ what }) => what === kind).length;
  printTable(
    'Captions as people save them',
    [
      { heading: 'Check', cell: (kind) => kind },
      { heading: 'Right', align: 'right', cell: (kind) => count(checks, kind) - count(failed, kind) },
      { heading: 'Of', align: 'right', cell: (kind) => count(checks, kind) },
    ],
    [...new Set(checks.map(({ what }) => what))],
  );
  for (const { what, where, got, expected } of failed) {
    console.log(`${what}, ${where}: got ${JSON.stringify(got)}, not ${JSON.stringify(expected)}`);
  }
  if (failed.length > 0) throw new Error(`${failed.length} of ${checks.length} checks failed.`);
}
