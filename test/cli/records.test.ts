import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { sandbox } from './run-cli';

const { root, run, json, makeFolder } = sandbox();

const known = Array.from({ length: 40 }, (_, i) =>
  i % 2 ? `p${i},cat,indoors,${4 + i / 100}` : `p${i},dog,garden,${20 + i / 10}`,
);
const PETS = [
  'id,kind,home,weight',
  ...known,
  'tom,,indoors,4.2',
  'rex,dog,garden,',
  'huge,cat,indoors,400',
  'x,1,2,3,4',
].join('\n');
const WORDS = [
  ['dog', 'Hund'],
  ['cat', 'Katze'],
  ['child', 'Kind'],
];
const VERBS = [
  ['runs', 'rennt'],
  ['sleeps', 'schläft'],
  ['eats', 'frisst'],
];
const PAIRS = WORDS.flatMap((word) => VERBS.map((verb) => [word, verb]));

beforeAll(async () => {
  writeFileSync(join(root, 'pets.csv'), PETS);
  const lines = PAIRS.map(([word, verb]) =>
    JSON.stringify({ en: `The ${word[0]} ${verb[0]}.`, de: `Ein ${word[1]} ${verb[1]}.` }),
  );
  writeFileSync(join(root, 'pairs.jsonl'), lines.join('\n'));
  await makeFolder('both', Array(PAIRS.length + 1).fill(null));
  PAIRS.forEach(([word, verb], i) => {
    writeFileSync(join(root, `both/${i}.en.txt`), `${word[0]}, ${verb[0]}`);
    writeFileSync(join(root, `both/${i}.de.txt`), `${word[1]}, ${verb[1]}`);
  });
  writeFileSync(join(root, `both/${PAIRS.length}.en.txt`), 'cat, sleeps');
});

test('index sums up a file of records, and names the bad row', async () => {
  const { rows, stderr, status } = await json(['index', 'pets.csv', '--preset', 'offline']);
  expect(rows).toMatchObject([
    { items: 43, captioned: 43, terms: 4, features: 'imported', problems: [{ file: 'row 44' }] },
  ]);
  expect({ stderr, status }).toEqual({
    stderr: 'warning: pets.csv: Row 44 is left out: it has 5 cells, and the header 4.\n',
    status: 0,
  });
});

test('suggest fills in the records that lack a field, and leaves the file as it was', async () => {
  expect((await json(['suggest', 'pets.csv', '--attribute', 'kind', '--top', '1'])).rows).toEqual([
    { file: 'tom', keywords: [{ term: 'cat', confidence: expect.closeTo(1, 1) }] },
  ]);
  const [{ file, keywords }] = (await json(['suggest', 'pets.csv', '--attribute', 'weight'])).rows;
  expect(file).toBe('rex');
  expect(keywords).toMatchObject([{ term: String(keywords[0].value), value: expect.closeTo(22, -0.5) }]);
  expect(readFileSync(join(root, 'pets.csv'), 'utf8')).toBe(PETS);
});

test('audit names the field and value of an outlier', async () => {
  const { rows } = await json(['audit', 'pets.csv', '--top', '1']);
  expect(rows).toMatchObject([{ kind: 'outlier', file: 'huge', attribute: 'weight', term: '400' }]);
});

test.each([
  ['pairs.jsonl', ['hund', undefined, 'schläft']],
  ['both', ['Hund', undefined, 'schläft']],
])('terms in %s gives counterparts, and one unknown word stops no other', async (collection, expected) => {
  const options = ['--from', 'en', '--attribute', 'de', '--preset', 'offline'];
  const { rows, stderr, status } = await json(['terms', collection, 'dog', 'yeti', 'sleeps', ...options]);
  expect(rows.map(({ related }) => related[0]?.term)).toEqual(expected);
  expect(stderr).toMatch(/^warning: .*"yeti".*\n$/);
  expect(status).toBe(0);
});

test("terms lists a sense's files for a term", async () => {
  const { rows } = await json([
    'terms',
    'both',
    'dog',
    '--attribute',
    'looks',
    '--top',
    '1',
    '--preset',
    'offline',
  ]);
  expect(rows[0].related).toMatchObject([
    { term: expect.stringMatching(/\.png$/), file: rows[0].related[0].term },
  ]);
});

test('suggest with a language covers the items that lack it, and writes that language', async () => {
  const options = ['--top', '2', '--write', '--min-confidence', '0', '--preset', 'offline'];
  const { rows } = await json(['suggest', 'both', '--attribute', 'de', ...options]);
  expect(rows.map(({ file }) => file)).toEqual(['9.png']);
  expect(readFileSync(join(root, 'both/9.de.txt'), 'utf8').trim().split(', ').sort()).toEqual([
    'Katze',
    'schläft',
  ]);
});

test('edit keeps to the language of a caption file that is named', async () => {
  await run(['edit', 'both', '0.de.txt', '1.en.txt', '--add', 'Rex']);
  const has = (name) => readFileSync(join(root, 'both', name), 'utf8').includes('Rex');
  expect(['0.de.txt', '0.en.txt', '1.de.txt', '1.en.txt'].map(has)).toEqual([true, false, false, true]);
});

test.each([
  ['suggest pets.csv', 'with --attribute: kind, weight.'],
  ['suggest pets.csv --attribute age', 'no field "age". They have: kind, home, weight.'],
  ['suggest pets.csv nobody --attribute kind', 'No record has the id "nobody".'],
  ['suggest pets.csv --attribute kind --write', '--write is for folders.'],
  ['terms pets.csv yeti', 'No record has the term "yeti".'],
  ['terms both dog --attribute fr --preset offline', 'No item has the attribute "fr".'],
  ['index lost.csv', 'There is no file lost.csv.'],
  ['index both --id name', '--id and --field are for a file of records'],
  ['next pets.csv', 'Only index, suggest, terms and audit take records.'],
])('%s fails with one line', async (command, message) => {
  const { stdout, stderr, status } = await run(command.split(' '));
  expect(stderr).toMatch(/^error: .*\n$/);
  expect(stderr).toContain(message);
  expect({ stdout, status }).toEqual({ stdout: '', status: 1 });
});
