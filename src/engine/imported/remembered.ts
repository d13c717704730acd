/**
 * The vectors that each folder was indexed with. They decide whether the model is fetched and how the indexer
 * starts, before any database is open, so each is a small file of the store.
 */

import { hash } from 'node:crypto';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { writeWhole } from '../../models/cache';
import type { EngineOptions } from '../../protocol/engine';
import { storeDirectory } from '../../store/location';
import { makeDirectory } from '../../store/make-directory';
import { realPath } from '../../store/paths';

type StoreOptions = Pick<EngineOptions, 'folder' | 'store'>;

const noteFor = (realFolder: string, store?: string) =>
  join(storeDirectory(store), 'vectors', hash('sha256', realFolder));

/** The note of a folder, or of the nearest one around it. */
function nearestNote({ folder, store }: StoreOptions): string | undefined {
  for (let at = realPath(folder); ; at = dirname(at)) {
    if (existsSync(noteFor(at, store))) return noteFor(at, store);
    if (at === dirname(at)) return undefined;
  }
}

/** The path of the imported vectors that apply, if any do. */
export function vectorsFor(options: StoreOptions & Pick<EngineOptions, 'vectors'>): string | undefined {
  const { vectors } = options;
  if (vectors) return resolve(vectors);
  const note = vectors === false ? undefined : nearestNote(options);
  return (note && readFileSync(note, 'utf8')) || undefined;
}

/** With `false`, the folder has our own features again, whatever a folder around it has. */
export function rememberVectors({ folder, store }: StoreOptions, vectors: string | false): void {
  const note = noteFor(realPath(folder), store);
  if (!vectors) rmSync(note, { force: true });
  if (!vectors && !nearestNote({ folder, store })) return;
  makeDirectory(dirname(note));
  writeWhole(note, vectors ? resolve(vectors) : '');
}
