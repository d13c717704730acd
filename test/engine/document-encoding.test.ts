import iconv from 'iconv-lite';
import { expect, it } from 'vitest';
import { cacheKeysOf } from '../../src/collection/feature-config';
import { featuresWithoutModel } from '../../src/engine/presets';
import { textExtractor } from '../../src/features/text/index';
import { workspace } from '../fixtures/workspace';

const TEXT = '# Лисица\n\nРыжая лисица охотится зимой в заснеженном лесу.\n';
const encoding = 'windows1251';

it("describes and draws a document in the user's encoding", async () => {
  const { folder, open } = workspace({ 'old.md': iconv.encode(TEXT, encoding), 'new.md': `\ufeff${TEXT}` });
  const describe = (name) => textExtractor.describe(`${folder}/${name}`, { encoding });
  const { topic } = await describe('old.md');
  expect(topic).toBeDefined();
  expect(topic).toEqual((await describe('new.md')).topic);
  const [, page] = (await open({ encoding }).thumbnail('old.md', 256)).split(',');
  expect(Buffer.from(page, 'base64').toString()).toContain('Лисица');
});

it('indexes only documents again under another encoding', () => {
  const keysUnder = (name) => cacheKeysOf(featuresWithoutModel({ folder: '', encoding: name }));
  const { document, ...others } = keysUnder(undefined);
  expect(keysUnder('utf8')).toEqual({ document, ...others });
  expect(keysUnder(encoding)).toMatchObject(others);
  expect(keysUnder(encoding).document).not.toBe(document);
});
