import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { contributes } from '../../package.json';
import { generatedPages } from '../../scripts/docs.pages';

test.for(Object.entries(generatedPages))('%s is up to date', ([path, text]) => {
  expect(readFileSync(path, 'utf8').replaceAll('\r\n', '\n'), 'Run `npm run docs`.').toBe(text);
});

const idsIn = (page: string) =>
  [...generatedPages[page].matchAll(/^- .*?`(captionwalk\.\w+)`/gm)].map(([, id]) => id).sort();

test('the manual lists every command and setting of the editor, and no other', () => {
  expect(idsIn('docs/reference/commands.md')).toEqual(
    contributes.commands.map(({ command }) => command).sort(),
  );
  expect(idsIn('docs/reference/settings.md')).toEqual(
    Object.keys(contributes.configuration.properties).sort(),
  );
});
