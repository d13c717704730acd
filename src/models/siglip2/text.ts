/** How a text becomes the input of SigLIP 2's text tower. */
import { readFileSync } from 'node:fs';
import { LRUCache } from 'lru-cache';
import type { PreparedModel } from '../../protocol/models';
import { fileBytes } from '../file-bytes';
import { centreAndRotate } from '../network/rotation';
import { TokenTable } from '../network/token-table';
import type { ModelRuntime, ModelTensor } from '../registry';
import { IndexedTokenizer } from './tokenizer';
import { TEXT_LENGTH } from './towers';

const PADDING = 0;
/** More than ever fit in the tower, so a huge text is refused without being tokenised. */
const MOST_CHARACTERS = 2048;

const tokenizers = new LRUCache<string, IndexedTokenizer>({
  max: 1,
  ttl: 60_000,
  ttlAutopurge: true,
  updateAgeOnGet: true,
  memoMethod: (path) => new IndexedTokenizer(readFileSync(path)),
});

/** The tower was trained on lower case. */
const tidy = (text: string) => text.normalize().toLowerCase().replace(/\s+/g, ' ').trim();

/** Throws a message for the user if the text is empty or too long. */
export function tokenTensor(text: string, { pathOf }: ModelRuntime): ModelTensor {
  const words = tidy(text);
  if (!words) throw new Error('The text is empty.');
  const ids = words.length <= MOST_CHARACTERS && tokenizers.memo(pathOf('vocabulary')).encode(words);
  if (!ids || ids.length > TEXT_LENGTH)
    throw new Error(`The text is too long: the word model reads ${TEXT_LENGTH} tokens, or about 50 words.`);
  const table = new TokenTable(fileBytes(pathOf('tokens')));
  const rows = table.embed(Array.from({ length: TEXT_LENGTH }, (_, at) => ids[at] ?? PADDING));
  return { data: centreAndRotate(rows, table.width), dims: [TEXT_LENGTH, table.width] };
}

/**
 * For each word, the direction of the sum of its tokens' embeddings, in bytes. Like
 * words get like rows, though not in the pictures' space. It needs no tower, and takes microseconds a word.
 */
export function poolTokenEmbeddings(
  { files }: PreparedModel,
  words: string[],
): { width: number; rows: Int8Array } {
  const tokenizer = tokenizers.memo(files.vocabulary.path);
  const table = new TokenTable(fileBytes(files.tokens.path));
  const { width } = table;
  const read = new Map<number, ReturnType<TokenTable['row']>>();
  const [rows, sum] = [new Int8Array(words.length * width), new Float32Array(width)];
  for (const [index, word] of words.entries()) {
    sum.fill(0);
    let steps = 0;
    for (const id of tokenizer.encodeGreedily(tidy(word))) {
      const row = read.get(id) ?? table.row(id);
      read.set(id, row);
      const { step, levels } = row;
      steps += step;
      for (let axis = 0; axis < width; axis++) sum[axis] += step * levels[axis];
    }
    // No sum is over 127 steps of each token, so the row fits in bytes with no search for its largest number.
    const [start, scale] = [index * width, 1 / steps];
    for (let axis = 0; axis < width; axis++) rows[start + axis] = ((sum[axis] * scale + 128.5) | 0) - 128;
  }
  return { width, rows };
}
