import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { CaptionWriter } from '../../src/editing/caption-writer';
import { Catalogue } from '../../src/scan/catalogue';
import { openStore } from '../../src/store';
import { scratchDirectory } from '../store/program';

export const add = (stem: string, ...keywords: string[]) => ({ files: [`${stem}.jpg`], add: keywords });
export const remove = (stem: string, ...keywords: string[]) => ({ files: [`${stem}.jpg`], remove: keywords });

const PICTURE = /\.(jpg|png)$/;

/** Every file but the pictures under a folder, one character a byte; a link as `-> target`. */
function contents(folder: string, prefix = '') {
  const found: Record<string, string> = {};
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) Object.assign(found, contents(path, `${prefix}${entry.name}/`));
    else if (entry.isSymbolicLink()) found[prefix + entry.name] = `-> ${fs.readlinkSync(path)}`;
    else if (!PICTURE.test(entry.name)) found[prefix + entry.name] = fs.readFileSync(path, 'latin1');
  }
  return found;
}

/**
 * A folder of files, written as `contents` reads them, with a store and a writer of its own.
 * The writer makes the pictures that an edit names, and `embedded` stands for the fields inside them.
 */
export function folderWith(files: Record<string, string>, embedded = {}) {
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
  const headerOf = (path) => ({ fields: embedded[path.split('/').at(-1)] });
  function catalogueIn(name = '.', encoding?: string) {
    const catalogue = new Catalogue({ folder: at(name), encoding }, { headerOf });
    catalogue.scan();
    return catalogue;
  }
  function writerIn(name: string, encoding?: string) {
    const writer = new CaptionWriter(at(name), store.userData, encoding);
    return {
      edit(edits, options = {}, hooks = {}) {
        for (const file of edits.flatMap((edit) => edit.files)) fs.appendFileSync(join(at(name), file), '');
        return writer.edit(catalogueIn(name, encoding), { edits, ...options }, (planned) => {
          hooks.beforeWriting?.(planned.changed);
          return {};
        });
      },
      undo: (options?) => writer.step('undo', options),
      redo: (options?) => writer.step('redo', options),
      recover: () => writer.recover(),
      bare: writer,
    };
  }
  const now = () => contents(folder);
  return { folder, at, store, storeDirectory, catalogueIn, writerIn, writer: writerIn('.'), now };
}
