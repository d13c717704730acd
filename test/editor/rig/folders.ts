/** Folders for an editor to open. They are in the run's temporary directory, and go with it. */
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { makeCollection } from '../../fixtures/pictures';

/** Contents by relative path. */
type Files = Record<string, string | Buffer>;

function writeFiles(folder: string, files: Files): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

/** A new folder that holds only these files. */
export function folderOf(files: Files): string {
  const folder = join(mkdtempSync(join(tmpdir(), 'folder-')), 'pictures');
  mkdirSync(folder);
  writeFiles(folder, files);
  return folder;
}

/** A new folder with the collection of test/fixtures/pictures.ts, and these files on top. */
export async function collectionFolder(files: Files = {}): Promise<string> {
  const folder = folderOf({});
  await makeCollection(folder);
  writeFiles(folder, files);
  return folder;
}
