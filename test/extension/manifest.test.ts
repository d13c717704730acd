import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { contributes } from '../../package.json';

const manual = readFileSync('docs/editor.md', 'utf8');
const rowsUnder = (heading: string) =>
  manual
    .split(/^## /m)
    .find((section) => section.startsWith(`${heading}\n`))
    .split('\n')
    .flatMap((row) => /^\|.*?`(captionwalk\.\w+)`/.exec(row)?.[1] ?? []);

test('the manual lists every command, and no other', () => {
  expect(rowsUnder('Commands').sort()).toEqual(contributes.commands.map(({ command }) => command).sort());
  for (const { title } of contributes.commands) expect(manual).toContain(title);
});

test('the manual lists every setting, and no other', () => {
  expect(rowsUnder('Settings').sort()).toEqual(Object.keys(contributes.configuration.properties).sort());
});
