import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { groupBy } from '../../captions/grouping';
import { reasonOf, stampOf, statFile } from '../../scan/files';
import { extensionOf, stemOf } from '../../scan/pairing/file-names';
import { LIST_EXTENSIONS, readNames } from './name-list';
import { type Matrix, readMatrix } from './npy';

/** Shards in the order in which one list names their rows. */
interface Listed {
  shards: string[];
  list?: string;
}

/** Where clip-retrieval and its like put the shards. */
const SHARD_FOLDERS = ['img_emb', '', 'embeddings'];
/** What a list is called that is not named for a shard, the surest first. */
const LIST_NAMES = [/file|path/i, /name|list|keys|ids/i, /image|img|metadata/i, /^/];
/** The vectors of captions, and the captions themselves, which clip-retrieval writes beside those of pictures. */
const OF_TEXT = /^(text_emb|description_list)/i;

const inNumericOrder = new Intl.Collator('en', { numeric: true }).compare;
const isFolder = (path: string) => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
const stemAt = (path: string) => stemOf(basename(path));
const numberOf = (path: string) => stemAt(path).match(/\d+/g)?.map(Number).join();

function filesIn(folder: string, wanted: (name: string) => boolean): string[] {
  const names = isFolder(folder) ? readdirSync(folder) : [];
  return names
    .filter((name) => wanted(name) && !name.startsWith('.') && !OF_TEXT.test(name))
    .map((name) => join(folder, name));
}

const shardsIn = (folder: string) =>
  filesIn(folder, (name) => extensionOf(name) === '.npy').sort(inNumericOrder);

function listsFor(shardFolder: string): string[] {
  const root = SHARD_FOLDERS.includes(basename(shardFolder)) ? dirname(shardFolder) : shardFolder;
  // `image_list` is what the first clip-retrieval wrote.
  const isList = (name: string) => LIST_EXTENSIONS.includes(extensionOf(name)) || name === 'image_list';
  const rank = (path: string) => LIST_EXTENSIONS.indexOf(extensionOf(path));
  const folders = new Set([shardFolder, join(shardFolder, 'metadata'), join(root, 'metadata')]);
  const found = [...folders].flatMap((folder) => filesIn(folder, isList));
  return (found.length > 0 ? found : filesIn(root, isList)).sort((a, b) => rank(a) - rank(b));
}

/** The one whose name most surely says that it is a list. The same list in two formats counts once. */
function soleList(lists: string[] = []): string | undefined {
  const distinct = [...groupBy(lists, stemAt).values()].map(([surest]) => surest);
  const name = LIST_NAMES.find((pattern) => distinct.some((list) => pattern.test(stemAt(list))));
  const likely = distinct.filter((list) => name?.test(stemAt(list)));
  return likely.length === 1 ? likely[0] : undefined;
}

/** `path` is a folder or one shard. A shard's own list has its name or its number; otherwise one serves all. */
function findShards(path: string): Listed[] {
  const shards = isFolder(path)
    ? SHARD_FOLDERS.map((name) => shardsIn(join(path, name))).find(({ length }) => length > 0)
    : [path];
  if (!shards) return [];
  const lists = listsFor(dirname(shards[0]));
  const byStem = groupBy(lists, stemAt);
  const byNumber = groupBy(lists.filter(numberOf), numberOf);
  const shardsByNumber = groupBy(shards, numberOf);
  const own = shards.map((shard) => {
    const number = numberOf(shard);
    const numbered = shardsByNumber.get(number)?.length === 1 ? byNumber.get(number) : [];
    return { shards: [shard], list: byStem.get(stemAt(shard))?.[0] ?? soleList(numbered) };
  });
  return own.some(({ list }) => list) ? own : [{ shards, list: soleList(lists) }];
}

type ReportProblem = (path: string, message: string) => void;

const NO_LIST =
  'It has no list of files: a .txt, .csv, .jsonl or .parquet with its name or number, or a single one for all shards.';

/** Undefined stands for a shard whose header cannot be read. */
async function matricesOf(shards: string[], report: ReportProblem): Promise<(Matrix | undefined)[]> {
  const matrices = [];
  for (const path of shards)
    matrices.push(await readMatrix(path).catch((error) => void report(path, reasonOf(error))));
  return matrices;
}

/** The length of most of the vectors. Rejects if there are none, with the cause. */
export async function dimensionsAt(path: string): Promise<number> {
  if (!existsSync(path)) throw new Error(`There are no vectors at ${path}: it does not exist.`);
  let cause = 'it has no .npy files, neither in itself nor in img_emb, and no finished shard of embed.';
  const matrices = await matricesOf(
    findShards(path).flatMap(({ shards }) => shards),
    (shard, message) => {
      cause = `${basename(shard)}: ${message}`;
    },
  );
  const counts = new Map<number, number>();
  for (const matrix of matrices)
    if (matrix) counts.set(matrix.dimensions, (counts.get(matrix.dimensions) ?? 0) + matrix.rows);
  const [commonest] = [...counts].sort((a, b) => b[1] - a[1]);
  if (!commonest) throw new Error(`There are no vectors to use at ${path}: ${cause}`);
  return commonest[0];
}

/** Differs once a shard or a list has come, gone or changed. */
export function stampAt(path: string): string {
  try {
    const files = findShards(path).flatMap(({ shards, list }) => shards.concat(list ?? []));
    return files.map((file) => `${file} ${stampOf(statFile(file))}`).join();
  } catch (error) {
    return reasonOf(error);
  }
}

/** The shards that can be used, each with the names of its rows. One list is in memory at a time. */
export async function* namedShards(
  { path, dimensions }: { path: string; dimensions: number },
  report: ReportProblem,
): AsyncGenerator<{ shard: Matrix; names: string[] }> {
  for (const listed of findShards(path)) {
    for (const { matrix, names } of await nameRows(listed, report)) {
      if (matrix.missing > 0)
        report(matrix.path, `It is truncated: ${matrix.missing} bytes are missing. Copy it again.`);
      else if (matrix.dimensions !== dimensions)
        report(
          matrix.path,
          `Its vectors have ${matrix.dimensions} dimensions, and those in use ${dimensions}.`,
        );
      else yield { shard: matrix, names };
    }
  }
}

/** Divides a list's names among its shards. If the counts differ, no row can be trusted, and none is used. */
async function nameRows({ shards, list }: Listed, report: ReportProblem) {
  const matrices = await matricesOf(shards, report);
  const readable = matrices.filter((matrix) => matrix !== undefined);
  if (readable.length === 0) return [];
  if (!list) {
    report(readable[0].path, NO_LIST);
    return [];
  }
  const names = await readNames(list).catch((error) => void report(list, reasonOf(error)));
  if (!names) return [];
  const rows = readable.reduce((sum, matrix) => sum + matrix.rows, 0);
  const spare = names.length - rows;
  // The names that are left over are those of the one shard that cannot be read.
  if (spare < 0 || (spare > 0 && shards.length - readable.length !== 1)) {
    const holder = shards.length === 1 ? `${basename(shards[0])} has` : `the ${shards.length} shards have`;
    report(list, `It lists ${names.length} files, but ${holder} ${rows} rows. None of them is used.`);
    return [];
  }
  let end = 0;
  return matrices.flatMap((matrix) => {
    end += matrix?.rows ?? spare;
    return matrix ? [{ matrix, names: names.slice(end - matrix.rows, end) }] : [];
  });
}
