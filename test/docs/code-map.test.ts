import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { expect, it } from 'vitest';

const MOST_FILES = 25;
const architecture = readFileSync('docs/architecture.md', 'utf8');
const files = readdirSync('src', { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map((entry) => join(entry.parentPath, entry.name));
const sources = files
  .filter((path) => /\.tsx?$/.test(path))
  .map((path) => ({ path, text: readFileSync(path, 'utf8') }));
const folderOf = (path) => path.split(sep)[1];

/** The rows of the code map: each folder of `src`, with those that it may import besides `protocol` and `math`. */
const codeMap = new Map(
  [...architecture.matchAll(/^\| `([\w-]+)` \|.*\|(.*)\|$/gm)].map(([, folder, imports]) => [
    folder,
    [folder, 'protocol', 'math', ...imports.split('`')],
  ]),
);

it('has every folder in the code map', () => {
  expect([...codeMap.keys()].sort()).toEqual(readdirSync('src').sort());
});

it('imports only what the code map allows, and the editor only in the extension', () => {
  const strays = sources.flatMap(({ path, text }) =>
    [...text.matchAll(/(?:from|import) ?\(?'(\.[^']*|vscode)'/g)]
      .map(([, name]) => (name === 'vscode' ? 'extension' : folderOf(join(dirname(path), name))))
      .filter((folder) => folder && !codeMap.get(folderOf(path))?.includes(folder))
      .map((folder) => `${path} imports ${folder}`),
  );
  expect(strays).toEqual([]);
});

it(`has at most ${MOST_FILES} files at the top of a folder`, () => {
  const folders = files.map(dirname);
  const isCrowded = (folder) => folders.filter((each) => each === folder).length > MOST_FILES;
  expect([...new Set(folders)].filter(isCrowded)).toEqual([]);
});

it('gives each type name one meaning', () => {
  const names = sources.flatMap(({ text }) =>
    [...text.matchAll(/^(?:export )?(?:abstract )?(?:class|interface|type) (\w+)/gm)].map(([, name]) => name),
  );
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
});

it('names only files that exist', () => {
  const named = [...architecture.matchAll(/`([\w/-]+\.tsx?)`/g)].map(([, path]) => join('src', path));
  expect(named.length).toBeGreaterThan(10);
  expect(named.filter((path) => !files.includes(path))).toEqual([]);
});
