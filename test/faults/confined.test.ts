import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, it } from 'vitest';
import { sandbox } from '../cli/run-cli';

const { root, json, run, makeFolder, textsIn } = sandbox();
const at = (name: string) => join(root, name);
const OUTSIDE = { '0.txt': 'secret', 'note.txt': 'private' };

beforeAll(async () => {
  await makeFolder('outside', ['secret']);
  writeFileSync(at('outside/note.txt'), 'private');
});

describe('names that point out of the folder', () => {
  const NAMES = [
    '../outside/0.png',
    '..\\outside\\0.png',
    'x/../../outside/0.png',
    '%2e%2e/outside/0.png',
    '..%2Foutside%2F0.png',
    at('outside/0.png'),
    pathToFileURL(at('outside/0.png')).href,
    'C:\\outside\\0.png',
    'C:0.png',
    '\\\\localhost\\outside\\0.png',
  ];

  it('are neither read nor written, from a table, COCO or a document', async () => {
    await makeFolder('names', [null, 'fox']);
    rmSync(at('names/0.png'));
    const coco = {
      images: NAMES.map((file_name, id) => ({ id, file_name })),
      annotations: NAMES.map((_, id) => ({ id, image_id: id, caption: 'A leak.' })),
    };
    const files = {
      'metadata.jsonl': NAMES.map((file_name) => JSON.stringify({ file_name, text: 'leak' })).join('\n'),
      'coco.json': JSON.stringify(coco),
      'page.html': NAMES.map((name) => `<img src="${name}" alt="">`).join('\n'),
    };
    for (const [name, text] of Object.entries(files)) writeFileSync(at(`names/${name}`), text);

    expect((await json(['edit', 'names', '--add', 'owl'])).rows).toMatchObject([{ file: '1.png' }]);
    expect((await run(['edit', 'names', NAMES[0], '--add', 'owl'])).status).not.toBe(0);
    await run(['export', 'names', '--format', 'txt', '--out', 'exported/txt']);
    expect(readdirSync(at('exported'), { recursive: true })).toEqual(['txt', join('txt', '1.txt')]);
    expect(textsIn('names')).toEqual({ ...files, '1.txt': 'fox, owl' });
    expect(textsIn('outside')).toEqual(OUTSIDE);
  });
});

describe('links that lead out of a confined folder', () => {
  beforeAll(async () => {
    await makeFolder('links', [null, 'fox', null]);
    symlinkSync(at('outside/note.txt'), at('links/0.txt'));
    symlinkSync('1.txt', at('links/2.txt'));
    symlinkSync(at('outside/0.png'), at('links/borrowed.png'));
    symlinkSync(at('outside'), at('links/set'), 'junction');
    mkdirSync(at('links/out'));
    symlinkSync(at('outside/note.txt'), at('links/out/metadata.csv'));
  });

  it('are named and not read, while those that stay inside are followed', async () => {
    const { rows, stderr } = await json(['captions', 'links', '--confined']);
    expect(rows.map(({ file, keywords }) => [file, ...keywords])).toEqual([
      ['0.png'],
      ['1.png', 'fox'],
      ['2.png', 'fox'],
    ]);
    for (const name of ['0.txt', 'borrowed.png', 'set']) expect(stderr).toContain(`${name}: A symbolic link`);
  });

  it('are not written through, by an edit or an export', async () => {
    for (const command of [
      ['edit', 'links', '0.png', '--add', 'owl'],
      ['export', 'links', '--format', 'txt', '--out', 'links/set', '--force'],
      ['export', 'links', '--format', 'csv', '--out', 'links/out', '--force'],
    ]) {
      const { rows, status, stderr } = await json([...command, '--confined']);
      expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringMatching(/link/) });
      expect(rows.filter(({ file, items }) => file || items > 0)).toEqual([]);
      expect(textsIn('outside')).toEqual(OUTSIDE);
    }
    expect(readFileSync(at('links/1.txt'), 'utf8')).toBe('fox');
  });

  it('are followed where the folder is trusted', async () => {
    const { rows } = await json(['captions', 'links']);
    expect(rows.find(({ file }) => file === 'set/0.png').keywords).toEqual(['secret']);
  });
});

describe('the manifest', () => {
  const { contributes, capabilities } = JSON.parse(readFileSync('package.json', 'utf8'));
  const settings = [contributes.configuration].flat().flatMap(({ properties }) => Object.entries(properties));
  /** Patterns, which only choose among the folder's own files. */
  const PATTERNS = ['captionwalk.include', 'captionwalk.exclude'];

  it('lets no untrusted workspace set anything that could be a path', () => {
    const free = settings
      .filter(
        ([name, { type, enum: choices }]) =>
          !choices && !['boolean', 'number'].includes(type) && !PATTERNS.includes(name),
      )
      .map(([name]) => name);
    expect(capabilities.untrustedWorkspaces.supported).toBe('limited');
    expect(capabilities.untrustedWorkspaces.restrictedConfigurations.toSorted()).toEqual(free.sort());
  });

  it.each(['ffmpeg', 'modelFolder', 'store'])('lets no workspace at all set %s', (name) => {
    expect(Object.fromEntries(settings)[`captionwalk.${name}`].scope).toBe('machine');
  });
});
