import { expect, test } from 'vitest';
import { openRecords } from '../../src/engine/records/index';
import { seededRandom } from '../../src/math/index';

const KINDS = ['fox', 'owl', 'eel'];
const HOMES = ['den', 'tree', 'river'];

/** Weight follows from kind and length. The `noise` fields say nothing. */
function animals(count) {
  const random = seededRandom();
  return Array.from({ length: count }, (_, i) => {
    const [kind, length] = [i % 3, Math.round(1000 * random()) / 10];
    return {
      id: `a${i}`,
      kind: KINDS[kind],
      length,
      weight: Math.round(10 * (2 * length + 50 * kind + 2 * random())) / 10,
      tags: [HOMES[kind], `${HOMES[kind]} food`, length > 50 ? 'big' : 'small'],
      noise: Array.from({ length: 6 }, random),
    };
  });
}

const hiding = (rows, field) => rows.map((row, i) => (i % 10 === 0 ? { ...row, [field]: null } : row));

test.each([200, 3000])(
  'among %i records, a number is estimated from the fields that matter',
  async (count) => {
    const whole = animals(count);
    const records = await openRecords(hiding(whole, 'weight'));
    const misses = records.lacking('weight').map((id) => {
      const [{ term, value }] = records.suggest(id, 'weight');
      expect(term).toBe(String(value));
      return Math.abs(Number(value) - whole[Number(id.slice(1))].weight);
    });
    expect(misses).toHaveLength(count / 10);
    expect(misses.reduce((a, b) => a + b) / misses.length).toBeLessThan(2);
  },
);

test('a category and a set are filled in, and a set gets only what it lacks', async () => {
  const rows = animals(120);
  const records = await openRecords([
    ...rows,
    { id: 'no kind', tags: ['tree'] },
    { id: 'no tags', kind: 'eel', length: 90 },
  ]);
  const terms = (id, field, top) => records.suggest(id, field, { top }).map(({ term }) => term);
  expect(terms('no kind', 'kind', 1)).toEqual(['owl']);
  expect(terms('no tags', 'tags', 3).sort()).toEqual(['big', 'river', 'river food']);
  expect(terms('no kind', 'tags', 1)).toEqual(['tree food']);
});

test("a record's own value is no evidence for itself, and one with no values gets the usual one", async () => {
  const rows = animals(91);
  const records = await openRecords([...rows, { ...rows[1], id: 'wrong', kind: 'fox' }, { id: 'empty' }]);
  expect(records.suggest('wrong', 'kind')[0].term).toBe('owl');
  expect(records.suggest('empty', 'kind')[0]).toMatchObject({
    term: 'fox',
    confidence: expect.closeTo(32 / 92),
  });
});

test('long vectors and texts are evidence, and can be filled in', async () => {
  const random = seededRandom();
  const rows = Array.from({ length: 90 }, (_, i) => ({
    kind: KINDS[i % 3],
    look: Array.from({ length: 30 }, (_, axis) => Number(axis % 3 === i % 3) + random()),
    note: `It was seen near the ${HOMES[i % 3]} on day ${i}.`,
  }));
  const records = await openRecords([
    ...rows,
    { look: rows[1].look },
    { note: 'By the river' },
    { kind: 'fox' },
  ]);
  expect(['91', '92'].map((id) => records.suggest(id, 'kind')[0].term)).toEqual(['owl', 'eel']);
  const [first, second] = records.suggest('93', 'look')[0].value as number[];
  expect(first - second).toBeCloseTo(1, 0);
  const words = records.suggest('93', 'note').map(({ term }) => term);
  expect(words).toContain('den');
  expect(words).not.toContain('the');
});

test('terms are related across fields, numbers by their ranges', async () => {
  const records = await openRecords(animals(120));
  const first = (term, options) => records.related(term, options)[0].term;
  expect(first('TREE', { to: 'kind' })).toBe('owl');
  expect(first('97', { from: 'length', to: 'tags' })).toBe('big');
  expect(Number(first('small', { to: 'length' }))).toBeLessThan(50);
  expect(() => records.related('owl', { from: 'tags' })).toThrow('No record has the term "owl" in "tags".');
});

test('the audit puts a slip and a value that fits only other records first, and names a copy', async () => {
  const rows = animals(150);
  rows[10].length *= 100;
  rows[20].weight += rows[20].weight > 150 ? -80 : 80;
  const findings = (await openRecords([...rows, { ...rows[30], id: 'copy' }])).audit();
  expect(findings.slice(0, 2)).toMatchObject([
    { kind: 'outlier', file: 'a10', attribute: 'length', term: `${rows[10].length}` },
    { kind: 'outlier', file: 'a20', attribute: 'weight' },
  ]);
  expect(findings.filter(({ kind }) => kind === 'duplicate')).toMatchObject([{ file: 'copy', other: 'a30' }]);
});

test('the audit finds nothing in sound records', async () => {
  expect((await openRecords(animals(150))).audit()).toEqual([]);
});

test('the audit finds a category that the other fields speak against', async () => {
  const rows = animals(150).map(({ id, kind, tags }) => ({ id, kind: id === 'a3' ? 'eel' : kind, tags }));
  expect((await openRecords(rows)).audit()).toMatchObject([
    { kind: 'outlier', file: 'a3', attribute: 'kind', term: 'eel', other: 'fox' },
  ]);
});
