import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Catalogue } from '../../src/scan/catalogue';
import { workspace } from '../fixtures/workspace';

function scan(folder) {
  const catalogue = new Catalogue({ folder }, {});
  catalogue.scan();
  return catalogue;
}

const TABLES = {
  'metadata.csv': (rows) => `file_name,tags\n${rows.map((row) => `${row.join()}\n`).join('')}`,
  'more.jsonl': (rows) =>
    rows.map(([file_name, tags]) => `${JSON.stringify({ file_name, tags })}\n`).join(''),
};

const stateOf = ({ entries, tables }) => ({
  entries: new Map(entries),
  rows: tables.rows,
  sources: Object.keys(TABLES).filter((path) => tables.isSource(path)),
});

it('has the rows of a fresh scan after any changes to some rows of its tables', () => {
  const row = fc.tuple(
    fc.constantFrom('a.png', './a.png', 'b.png', 'c.png', 'elsewhere/d.png', 'gone.png'),
    fc.constantFrom('fox', 'owl', 'red deer'),
  );
  const step = fc.record({
    path: fc.constantFrom(...Object.keys(TABLES)),
    at: fc.nat(4),
    cut: fc.nat(1),
    added: fc.array(row, { maxLength: 2 }),
  });
  fc.assert(
    fc.property(fc.array(step, { maxLength: 12, size: 'max' }), (steps) => {
      const space = workspace({ 'a.png': 'pixels', 'b.png': 'pixels', 'c.png': 'pixels', 'b.txt': 'sky' });
      const catalogue = scan(space.folder);
      const rows = { 'metadata.csv': [], 'more.jsonl': [] };
      for (const [turn, { path, at, cut, added }] of steps.entries()) {
        rows[path].splice(at, cut, ...added);
        // Two writes within a tick of the clock must differ in size, or they have one stamp.
        space.write(path, TABLES[path](rows[path]).padEnd(1000 + turn, '\n'));
        catalogue.refresh([path]);
        expect(stateOf(catalogue)).toEqual(stateOf(scan(space.folder)));
      }
    }),
    { numRuns: 40 },
  );
});
