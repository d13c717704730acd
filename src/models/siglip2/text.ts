/** How a text becomes the input of SigLIP 2's text tower. */
import { readFileSync } from 'node:fs';
import { LRUCache } from 'lru-cache';
import { fileBytes } from '../file-bytes';
import { centreAndRotate } from '../network/rotation';
import { TokenTable } from '../network/token-table';
import type { ModelRuntime, ModelTensor } from '../registry';
import { IndexedTokenizer } from './tokenizer';
import { TEXT_LENGTH } from './towers';

const PADDING = 0;
/** More than ever fit in the tower, so that a huge text costs no more to tokenise than a long one. */
const MOST_CHARACTERS = 2048;

const tokenizers = new LRUCache<string, IndexedTokenizer>({
  max: 1,
  ttl: 60_000,
  ttlAutopurge: true,
  updateAgeOnGet: true,
  memoMethod: (path) => new IndexedTokenizer(readFileSync(path)),
});

/** The tower was trained on lower case. */
const tidy = (text: string) =>
  text.slice(0, MOST_CHARACTERS).normalize().toLowerCase().replace(/\s+/g, ' ').trim();

/** A text that is too long is cut, and keeps the token that ends it. */
export function tokenIds(text: string, { pathOf }: Pick<ModelRuntime, 'pathOf'>): number[] {
  const ids = tokenizers.memo(pathOf('vocabulary')).encode(tidy(text));
  ids.splice(TEXT_LENGTH - 1, ids.length - TEXT_LENGTH);
  return Array.from({ length: TEXT_LENGTH }, (_, at) => ids[at] ?? PADDING);
}

export function tokenTensor(ids: number[], { pathOf }: ModelRuntime): ModelTensor {
  const table = new TokenTable(fileBytes(pathOf('tokens')));
  return { data: centreAndRotate(table.embed(ids), table.width), dims: [ids.length, table.width] };
}
