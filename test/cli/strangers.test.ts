import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sandbox } from './run-cli';

const { root, run, json, makeFolder, textsIn } = sandbox();

async function folderWith(name, captions, files) {
  await makeFolder(name, captions);
  for (const [file, text] of Object.entries(files)) writeFileSync(join(root, name, file), text);
}

test('beside a listing and a cache, edits go to sidecars, and a removed keyword stays away', async () => {
  const copies = {
    'list.json': JSON.stringify(['0.png', '1.png'].map((SourceFile) => ({ SourceFile, Keywords: 'owl' }))),
    'list.csv': 'SourceFile,Keywords\n0.png,owl\n',
    'metadata_cache.json': '{"0.png": {"caption": "owl, barn", "resolution": [64, 64]}}',
  };
  await folderWith('copies', ['owl, barn', null], copies);
  await run(['edit', 'copies', '--remove', 'owl', '--add', 'new']);
  expect(textsIn('copies')).toEqual({ ...copies, '0.txt': 'barn, new', '1.txt': 'new' });
  const { rows } = await json(['captions', 'copies']);
  expect(rows.map(({ keywords }) => keywords)).toEqual([['barn', 'new'], ['new']]);
});

test("an edit of everything reaches a row's target, and not its source", async () => {
  const row = (prompt) => `{"source": "0.png", "target": "1.png", "prompt": "${prompt}"}\n`;
  await folderWith('pairs', [null, null], { 'prompt.json': row('owl') });
  await run(['edit', 'pairs', '--add', 'new']);
  expect(textsIn('pairs')).toEqual({ 'prompt.json': row('owl, new') });
});

test('a table that is not understood is named if it is about these pictures, and is left alone', async () => {
  const row = (image) => JSON.stringify({ image, conversations: [{ value: 'a view of a city at night' }] });
  const tables = { 'ours.jsonl': row('0.png'), 'theirs.jsonl': row('elsewhere.png') };
  await folderWith('chat', [null], tables);
  const { stderr } = await run(['captions', 'chat']);
  expect(stderr).toMatch(/ours\.jsonl.*"conversations"/);
  expect(stderr).not.toContain('theirs');
  await run(['edit', 'chat', '--add', 'new']);
  expect(textsIn('chat')).toMatchObject(tables);
});

test("a PSD's caption is renamed with the others, also where it shares it with its PNG", async () => {
  await folderWith('layers', ['owl'], { '0.psd': '8BPS', 'b.psd': '8BPS', 'b.txt': 'owl' });
  await run(['edit', 'layers', '--rename', 'owl=barn owl']);
  expect(textsIn('layers')).toMatchObject({ '0.txt': 'barn owl', 'b.txt': 'barn owl' });
  const { rows } = await json(['captions', 'layers']);
  expect(rows.map(({ file }) => file)).toEqual(['0.png', 'b.psd']);
});
