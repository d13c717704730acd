import { expect, test } from 'vitest';
import { SHARED_OPTIONS_HEADING } from '../../src/cli/options';
import { program } from '../../src/cli/program';

const helpOf = (name: string) =>
  program.commands.find((command) => command.name() === name)?.helpInformation();

test.each([
  ['suggest', '--write'],
  ['describe', '--alt'],
  ['edit', '--rename'],
  ['export', '--format'],
])('the help of %s opens with its own options, and the shared ones follow', (name, option) => {
  const [own, shared] = helpOf(name).split(SHARED_OPTIONS_HEADING);
  expect(own).toContain(option);
  expect(own).not.toContain('--store');
  expect(shared).toContain('--store');
  expect(shared).not.toContain(option);
});

test("the papers' switches stay out of the help", () => {
  expect(program.commands.length).toBeGreaterThan(10);
  for (const command of program.commands)
    expect(command.helpInformation()).not.toMatch(/paper|article-model/);
});
