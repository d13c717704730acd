/** Which files in a folder of vectors are shards, and which list names the rows of each. */
import { readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { groupBy } from '../../captions/grouping';
import { extensionOf, stemOf } from '../../scan/pairing/file-names';
import { LIST_EXTENSIONS } from './name-list';

/** Shards in the order in which one list names their rows. */
export interface Listed {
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
export function findShards(path: string): Listed[] {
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
