import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { contributes } from '../../package.json';

const commands = readFileSync('docs/reference/commands.md', 'utf8');
const settings = readFileSync('docs/reference/settings.md', 'utf8');
const idsIn = (page: string) =>
  page.split('\n').flatMap((row) => /^\|.*?`(captionwalk\.\w+)`/.exec(row)?.[1] ?? []);

test('the manual lists every command, and no other', () => {
  expect(idsIn(commands).sort()).toEqual(contributes.commands.map(({ command }) => command).sort());
  for (const { title } of contributes.commands) expect(commands).toContain(title);
});

test('the manual lists every setting, and no other', () => {
  expect(idsIn(settings).sort()).toEqual(Object.keys(contributes.configuration.properties).sort());
});
