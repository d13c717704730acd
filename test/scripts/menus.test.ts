import { expect, test } from 'vitest';
import manifest from '../../package.json';
import { MEDIA_EXTENSIONS } from '../../src/protocol/file-kinds';

test('a menu item that is offered for a JPEG is offered for every kind of media file', () => {
  const patterns = Object.values(manifest.contributes.menus)
    .flat()
    .flatMap(({ when }) => /resourceExtname =~ \/(.+?)\/i/.exec(when)?.[1] ?? [])
    .map((source) => new RegExp(source))
    .filter((pattern) => pattern.test('.jpg'));
  expect(patterns).not.toEqual([]);
  for (const pattern of patterns)
    expect([...MEDIA_EXTENSIONS].filter((extension) => !pattern.test(extension))).toEqual([]);
});
