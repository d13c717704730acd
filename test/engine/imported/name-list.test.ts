import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { readNames } from '../../../src/engine/imported/name-list';
import { REAL, REAL_NAMES } from '../../fixtures/shards';
import { workspace } from '../../fixtures/workspace';

const namesIn = (name, content) => readNames(workspace({ [name]: content }).at(name));

const WRITERS = {
  'a.txt': (names) => `\ufeff${names.join('\r\n')}\r\n\r\n`,
  'a.csv': (names) => Papa.unparse(names.map((name, id) => ({ id, file_name: name }))),
  'a.tsv': (names) =>
    Papa.unparse(
      names.map((name, id) => [id, name]),
      { delimiter: '\t' },
    ),
  'a.jsonl': (names) => names.map((path, id) => `${JSON.stringify({ id, path })}\n`).join(''),
  'b.jsonl': (names) => names.map((name) => JSON.stringify(name)).join('\n'),
  'a.json': (names) => JSON.stringify(names),
};

describe('a list of files', () => {
  it.each(readdirSync(join(REAL, 'lists')))('that Python wrote as %s gives its names', async (name) => {
    expect(await readNames(join(REAL, 'lists', name))).toEqual(REAL_NAMES);
  });

  it('gives back any names, in any format', async () => {
    const { write, at } = workspace();
    const name = fc.string({ unit: fc.constantFrom(...'ab1 ,"\\/é猫=') }).map((middle) => `x${middle}.jpg`);
    const format = fc.constantFrom(...Object.keys(WRITERS));
    await fc.assert(
      fc.asyncProperty(fc.array(name, { minLength: 1 }), format, async (names, list) => {
        write(list, WRITERS[list](names));
        expect(await readNames(at(list))).toEqual(names);
      }),
    );
  });

  it('keeps the zeros of keys, with a header or without', async () => {
    expect(await namesIn('a.csv', 'key,width\n007,3\n008,4\n')).toEqual(['007', '008']);
    expect(await namesIn('a.csv', '007\n008\n')).toEqual(['007', '008']);
    expect(await namesIn('a.txt', 'filename\n007\n')).toEqual(['007']);
  });

  it('that cannot be read names the cause', async () => {
    const parquet = readFileSync(join(REAL, 'lists', 'snappy.parquet'));
    await expect(namesIn('a.parquet', parquet.subarray(0, 200))).rejects.toThrow(/truncated/);
    await expect(namesIn('a.jsonl', '"a.png"\n{"file": ')).rejects.toThrow('Line 2 is not valid JSON.');
    await expect(namesIn('a.jsonl', '{"width": 3}')).rejects.toThrow(/no column of file names.*width/);
  });
});
