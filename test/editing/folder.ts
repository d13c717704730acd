import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { CaptionWriter } from '../../src/editing';
import { openStore } from '../../src/store';
import { scratchDirectory } from '../store/program';

export const style = { separator: ', ', ending: '' };

export const add = (stem: string, ...keywords: string[]) => ({
  file: `${stem}.jpg`,
  path: `${stem}.txt`,
  style,
  add: keywords,
});
export const remove = (stem: string, ...keywords: string[]) => ({ ...add(stem), remove: keywords });

/** Every file under a folder, one character a byte; a link as `-> target`. */
export function contents(folder: string, prefix = '') {
  const found: Record<string, string> = {};
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) Object.assign(found, contents(path, `${prefix}${entry.name}/`));
    else if (entry.isSymbolicLink()) found[prefix + entry.name] = `-> ${fs.readlinkSync(path)}`;
    else found[prefix + entry.name] = fs.readFileSync(path, 'latin1');
  }
  return found;
}

/** A folder of files, written as `contents` reads them, with a store and a writer of its own. */
export function folderWith(files: Record<string, string>) {
  const folder = scratchDirectory();
  const at = (name: string) => join(folder, name);
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(at(name)), { recursive: true });
    if (content.startsWith('-> ')) fs.symlinkSync(content.slice(3), at(name));
    else fs.writeFileSync(at(name), content, 'latin1');
  }
  const storeDirectory = scratchDirectory();
  const store = openStore(storeDirectory);
  onTestFinished(() => {
    vi.restoreAllMocks();
    return store.close();
  });
  const writerIn = (name: string, encoding?: string) => new CaptionWriter(at(name), store.userData, encoding);
  return { folder, at, store, storeDirectory, writerIn, writer: writerIn('.'), now: () => contents(folder) };
}
