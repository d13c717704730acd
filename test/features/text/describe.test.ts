import { join } from 'node:path';
import sharp from 'sharp';
import { expect, it } from 'vitest';
import { textExtractor } from '../../../src/features/text/index';
import { workspace } from '../../fixtures/workspace';

const tools = {};
const pathOf = (text) => join(workspace({ 'a.md': text }).folder, 'a.md');
const topicOf = async (text) => (await textExtractor.describe(pathOf(text), tools)).topic;
const dot = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0);

it.each([
  ['Baking bread with flour.', 'The bread needs flour.', 'The telescope needs a mirror.'],
  ['我们用面粉做面包', '面包需要面粉', '望远镜需要镜子'],
])('puts %j nearer to a text on its subject', async (...texts) => {
  const [text, near, far] = await Promise.all(texts.map(topicOf));
  expect(dot(text, near)).toBeGreaterThan(dot(text, far) + 0.2);
});

it('describes a document alike whatever its tags, and a wordless one not at all', async () => {
  expect(await topicOf('\ufeff---\r\ntags: [telescope]\r\n---\r\nBread.')).toEqual(await topicOf('Bread.'));
  expect(await topicOf('---\ntags: [a]\n---\n42')).toBeUndefined();
});

it('draws a page of any text', async () => {
  const page = await textExtractor.thumbnail(pathOf('# a < b & "c" \u0001\n\nBody'), 96, tools);
  expect(await sharp(page).metadata()).toMatchObject({ format: 'svg', width: 96, height: 96 });
  expect(page.toString()).toMatch(/bold">a &#60; b &#38; "c".*>Body</);
});
