import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import Papa from 'papaparse';
import { afterAll, expect, test } from 'vitest';
import { openRecords } from '../../src/engine/records/index';
import { readCsv, readJson } from '../../src/records/index';

const root = mkdtempSync(join(tmpdir(), 'captionwalk-records-'));
afterAll(() => rmSync(root, { recursive: true }));

function open(name, content, options?) {
  writeFileSync(join(root, name), content);
  return openRecords(join(root, name), options);
}
const termsOf = (records, field?) =>
  records
    .terms(field)
    .map(({ term }) => term)
    .sort();
const many = (value) => Array.from({ length: 40 }, (_, i) => value(i));
const cycle = (...values) => many((i) => values[i % values.length]);

test.each([
  ['number', 'measurements', many((i) => `${i * 1.5}`)],
  ['number', 'prices', many((i) => `$1,${200 + i}.50`)],
  ['number', 'decimal commas', many((i) => `${i},5`)],
  ['number', 'numbers among gaps', many((i) => ['NA', '?', 'null', '-', 'NaN'][i] ?? `${i}`)],
  ['category', 'few codes', cycle('4', '6', '8')],
  ['category', 'booleans', cycle(true, false)],
  ['category', 'postal codes', cycle(...many((i) => `0${1000 + (i % 15)}`))],
  ['category', 'places with commas', cycle('Portland, OR', 'Austin, TX', 'Salem, OR')],
  ['category', 'dates', many((i) => `${1980 + i}-05-31`)],
  ['set', 'JSON lists', cycle('["a","b"]', '["c"]')],
  ['set', "Python's lists", cycle("['a', 'b']", "['c']")],
  ['set', 'lists with bars', cycle('Drama|Crime', 'Comedy', 'Drama')],
  ['set', 'lists with commas', cycle('sky, sea', 'sea', 'sun, sky, sand')],
  ['set', 'lists of codes', cycle([1, 2], [3], [1, 4, 5])],
  ['vector', 'arrays', many((i) => [i, 0.5, 1])],
  ['vector', "NumPy's arrays", many((i) => `[ ${i}. 0.5 -1e-3]`)],
  ['vector', 'typed arrays', many((i) => Float32Array.of(i, 0.5))],
  ['text', 'sentences', many((i) => `A dog, brown and wet, runs ${i} miles.`)],
  ['identifier', 'addresses', many((i) => `user${i}@example.org`)],
])('the kind %s is told from %s', async (kind, _, values) => {
  const records = await openRecords(values.map((value) => ({ value })));
  expect(records.summary()).toMatchObject({ fields: [{ kind }], problems: [] });
});

test('a stated kind and id win over the inferred ones', async () => {
  const rows = many((i) => ({ name: `n${i}`, doors: i ? 2 + (i % 2) : null }));
  const records = await openRecords(rows, { id: 'name', kinds: { doors: 'number' } });
  expect(records.summary().fields).toEqual([{ name: 'doors', kind: 'number', items: 39 }]);
  expect(records.lacking('doors')).toEqual(['n0']);
  await expect(openRecords(rows, { id: 'nome' })).rejects.toThrow('no field "nome". They have: name, doors.');
});

const CLEAN = 'id,colour,size\na,grün,1.5\nb,"red",2.5\nc,,3.5\n';

test.each([
  ['a byte order mark and CRLF', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
  ['UTF-16 with tabs', Buffer.from(`\uFEFF${CLEAN.replaceAll(',', '\t')}`, 'utf16le')],
  ['semicolons and decimal commas', CLEAN.replaceAll(',', ';').replaceAll('.', ',')],
  ['a stated separator', `sep=|\n${CLEAN.replaceAll(',', '|')}`],
  ['trailing commas and empty rows', `${CLEAN.replaceAll('\n', ',\n')},,,\n\n`],
  ['spaces after commas', CLEAN.replaceAll('"', '').replaceAll(',', ', ')],
  ['spaces before quotes', CLEAN.replaceAll(',', ', ')],
])('a CSV file with %s reads as a clean one', async (_, content) => {
  const records = await open('saved.csv', content);
  expect(records.summary()).toEqual((await open('clean.csv', CLEAN)).summary());
  expect([termsOf(records), termsOf(records, 'size'), records.lacking('colour')]).toEqual([
    ['grün', 'red'],
    ['1.5', '2.5', '3.5'],
    ['c'],
  ]);
});

test('bad CSV rows are named, and the rest are read', async () => {
  const records = await open(
    'bad.csv',
    'id,c,n\na,"open,1\nb,x,2,extra\nc,y\na,"two\nlines",3\n,z,4\nf,z,5\ng,z,five\n',
  );
  const { items, problems } = records.summary();
  expect(items).toBe(6);
  expect(problems.map(({ file }) => file).sort()).toEqual(['5', 'a#4', 'c', 'g', 'row 2']);
  expect(termsOf(records, 'c')).toEqual(['"open', 'two\nlines', 'y', 'z']);
});

test('bad JSON lines are named, and long ids, NaN, nested objects and __proto__ are read', async () => {
  const records = await open(
    'bad.jsonl',
    '{"id": 12345678901234567891, "n": NaN, "__proto__": "x"}\n{"id": \n[1]\n' +
      '{"id": 12345678901234567892, "n": 1.5, "a": {"b": "c"}, "list": [{"name": "p"}, {"name": "q"}]}',
  );
  expect(records.summary().problems.map(({ file }) => file)).toEqual(['row 2', 'row 3']);
  expect(records.lacking('n')).toEqual(['12345678901234567891']);
  expect(records.terms().map(({ attribute, term }) => `${attribute}=${term}`)).toEqual([
    '__proto__=x',
    'a.b=c',
    'list.name=p',
    'list.name=q',
  ]);
  expect(records.suggest('12345678901234567892', '__proto__')[0].term).toBe('x');
});

test('NA among two-letter codes is a value, unless other fields mark gaps with it', async () => {
  expect((await open('a.csv', 'land,n\nDE,1\nNA,2\n')).lacking('land')).toEqual([]);
  expect((await open('a.csv', 'land,n\nDE,NA\nNA,2\n')).lacking('land')).toEqual(['2']);
});

test('the spellings of a category are one term', async () => {
  const records = await openRecords(['Male', 'male ', 'Male', 'Aa', 'AA'].map((value) => ({ value })));
  expect(termsOf(records)).toEqual(['AA', 'Aa', 'Male']);
});

test('a table with too many fields is refused', async () => {
  const wide = Object.fromEntries(Array.from({ length: 2001 }, (_, i) => [`f${i}`, i]));
  await expect(openRecords([wide])).rejects.toThrow('more than 2000 fields');
});

const awkward = fc.string({ unit: fc.constantFrom(...'ab1.,;|"\'\t\n []{}:-é'), maxLength: 8 });

test('any cells come back from the CSV or JSON Lines that hold them', () => {
  const cell = awkward.map((text) => `x${text}`);
  const rows = fc.array(fc.record({ p: cell, q: cell }), { minLength: 1 });
  fc.assert(
    fc.property(rows, fc.constantFrom(',', ';', '\t'), (saved, delimiter) => {
      const lines = saved.map((row) => JSON.stringify(row)).join('\n');
      for (const table of [readCsv(Papa.unparse(saved, { delimiter })), readJson(lines)]) {
        expect(table.faults).toEqual([]);
        expect(Object.fromEntries(table.columns)).toEqual({
          p: saved.map(({ p }) => p),
          q: saved.map(({ q }) => q),
        });
      }
    }),
  );
});

test('any objects can be opened, filled in and audited, with finite scores', async () => {
  const value = fc.oneof(
    awkward,
    fc.double(),
    fc.nat(3),
    fc.array(fc.double(), { maxLength: 2 }),
    fc.jsonValue({ maxDepth: 1 }),
  );
  const row = fc.record({ id: value, any: value, n: fc.double(), c: fc.nat(1) }, { requiredKeys: [] });
  let checked = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(row, { maxLength: 14, size: 'max' }), async (rows) => {
      const records = await openRecords(rows);
      const { items, fields } = records.summary();
      expect(items).toBe(rows.length);
      const suggested = fields.flatMap(({ name }) =>
        records.lacking(name).flatMap((id) => records.suggest(id, name)),
      );
      const scores = [
        ...suggested.map(({ confidence }) => confidence),
        ...records.audit().map(({ score }) => score),
      ];
      checked += suggested.length;
      expect(scores.filter((score) => !(score >= 0 && score <= 1))).toEqual([]);
    }),
    { numRuns: 25 },
  );
  expect(checked).toBeGreaterThan(0);
});
