import { expect, it } from 'vitest';
import { standInMeanings } from '../fixtures/meanings';
import { makeCollection } from '../fixtures/pictures';
import { meaningOfWord, pictureOf } from '../fixtures/word-meanings';
import { workspace } from '../fixtures/workspace';

const FAMILIES = { sun: ['dog', 'qx1'], sea: ['heron', 'qx2'], grass: ['tractor', 'qx3'] };
/** What the word model sees in the pictures where it disagrees with their looks. */
const SHOWN = { 'sun-2.png': 'heron', 'grass-2.png': 'piano' };
const SPOILT = {
  'sun-1.txt': 'dog, qx1, heron',
  'sun-2.txt': 'dog, qx1, heron',
  'sea-1.txt': 'heron, qx2, qx3',
  'grass-1.txt': 'qx3',
  'grass-2.txt': 'qx3',
};

it('hears the word model on the words that it can see, and the collection alone on others', async () => {
  standInMeanings((file) => pictureOf(SHOWN[file] ?? FAMILIES[file.split('-')[0]][0]), meaningOfWord);
  const space = workspace();
  await makeCollection(space.folder);
  for (const [family, keywords] of Object.entries(FAMILIES))
    for (let variant = 1; variant <= 11; variant++) {
      const path = `${family}-${variant}.txt`;
      space.write(path, SPOILT[path] ?? keywords.join(', '));
    }
  const engine = space.open({ preset: 'default' });
  const findings = await engine.audit({ kinds: ['missing', 'doubtful'] });
  expect(
    findings.map(({ kind, file, term, reason }) => [kind, file, term, reason.includes('word model')]).sort(),
  ).toEqual([
    ['doubtful', 'sea-1.png', 'qx3', false],
    ['doubtful', 'sun-1.png', 'heron', true],
    ['missing', 'grass-1.png', 'tractor', true],
  ]);
  for (const finding of findings) expect(await engine.auditItem(finding.file)).toEqual([finding]);
  expect(await engine.auditItem('sun-2.png')).toEqual([]);
});
