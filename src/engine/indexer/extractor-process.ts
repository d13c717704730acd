import { hash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { reasonOf } from '../../collection/files';
import type { Layout } from '../../collection/layout';
import { decodeWithAlpha } from '../../features/decode';
import { describePicture, thumbnail } from '../../features/index';
import type { Description } from '../../features/kinds';
import { serveParent } from '../child';

export type Extraction = { content: string; description?: Description } | { fault: string };

const indexer = serveParent<{ knows(content: string): boolean }>({ extract, shrink, miniature });

/** A picture that was moved or copied is known by its content, and is not decoded again. */
async function extract(path: string, { features, model }: Layout): Promise<Extraction> {
  try {
    const bytes = await readFile(path);
    const content = hash('sha256', bytes, 'base64url').slice(0, 22);
    if (await indexer.knows(content)) return { content };
    return { content, description: await describePicture(bytes, features, model?.path) };
  } catch (error) {
    return { fault: reasonOf(error) };
  }
}

async function shrink(picture: string | Uint8Array, size: number): Promise<Uint8Array> {
  return thumbnail(typeof picture === 'string' ? await readFile(picture) : picture, size);
}

async function miniature(path: string, side: number): Promise<Uint8Array> {
  return decodeWithAlpha(await readFile(path), { width: side, height: side });
}

export type Extractor = { extract: typeof extract; shrink: typeof shrink; miniature: typeof miniature };
