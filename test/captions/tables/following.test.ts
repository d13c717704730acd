import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { tableFormatOf } from '../../../src/captions/tables';
import { style } from './tables';

const rowsOf = (count: number) =>
  Array.from({ length: count }, (_, at) => ({ file_name: `p${at}.png`, tags: `fox, "owl" ${at}` }));
const quoted = (text) => `"${text.replaceAll('"', '""')}"`;
const numbered = (rows) => rows.map((row, id) => ({ ...row, id }));

const LAYOUTS = {
  CSV: [
    't.csv',
    (rows) => `file_name,tags\n${rows.map((row) => `${row.file_name},${quoted(row.tags)}\n`).join('')}`,
  ],
  'CSV with cells of two lines': [
    't.csv',
    (rows) =>
      `file_name,text\r\n${rows.map((row) => `${row.file_name},${quoted(`${row.tags}\r\nsky`)}`).join('\r\n')}`,
  ],
  'TSV with no header': ['t.tsv', (rows) => rows.map((row) => `${row.file_name}\t${row.tags}\n`).join('')],
  'JSON Lines': ['t.jsonl', (rows) => rows.map((row) => JSON.stringify(row)).join('\n')],
  'a JSON array': ['t.json', (rows) => JSON.stringify(rows, null, 1)],
  "kohya's JSON": [
    't.json',
    (rows) => JSON.stringify(Object.fromEntries(rows.map(({ file_name, tags }) => [file_name, { tags }]))),
  ],
  COCO: [
    't.json',
    (rows) =>
      JSON.stringify({
        annotations: numbered(rows).map(({ id, tags }) => ({ image_id: id >> 1, caption: `A ${tags}.` })),
        images: numbered(rows).map(({ id, file_name }) => ({ id, file_name })),
      }),
  ],
};

const COUNT = 70;
const name = fc.oneof(fc.nat(COUNT + 3), fc.constantFrom(0, COUNT - 1, COUNT)).map((at) => `p${at}.png`);
const edit = fc.constantFrom(
  { add: ['né, "x"'] },
  { add: ['雪'] },
  { remove: ['fox'] },
  { set: { keywords: [] } },
  { replace: { from: 'fox', to: 'red fox' } },
);
const typed = fc.constantFrom(
  ...['', 'z', '1', '"', ',', '\n', '\r', '\\', '}', '\t'],
  ...['p3.png,again\n', '\n{"file_name":"p3.png","text":"new"}\n', ',"caption":"A cat."', ',"mask":"m.png"'],
);
const appended = fc.constantFrom(
  ...[',', ', 7', ',{"tags":"x"}', ',{"file_name":"p3.png","caption":"A cat."}', ',{"file_name":"z.png"}'],
  ...[',"p3.png":{"tags":"x"}', ',"7":{"tags":"x"}', ',"y.png":{"caption":"A cat."},"z.png":{}'],
);
const change = fc.oneof(
  { weight: 3, arbitrary: fc.record({ name, edit }) },
  { weight: 3, arbitrary: fc.record({ at: fc.nat(), cut: fc.constantFrom(0, 0, 1, 40), typed }) },
  { weight: 1, arbitrary: fc.record({ appended }) },
  { weight: 1, arbitrary: fc.record({ removed: name }) },
  { weight: 1, arbitrary: fc.record({ renamed: fc.tuple(name, name) }) },
  { weight: 2, arbitrary: fc.constant({ isUndo: true }) },
);

function outcome(work) {
  try {
    return work();
  } catch (error) {
    return error.message;
  }
}

function changed(format, text, step) {
  if (step.edit) return format.edit(text, new Map([[step.name, [step.edit]]]), { style });
  if (step.removed) return { text: format.removeRows(text, new Set([step.removed])) };
  if (step.renamed) return { text: format.renameRows(text, new Map([step.renamed])) };
  if (step.appended) return { text: text.replace(/\s*[\]}]$/, (end) => step.appended + end) };
  const at = step.at % (text.length + 1);
  return { text: text.slice(0, at) + step.typed + text.slice(at + step.cut) };
}

describe.each(Object.entries(LAYOUTS))('a format that follows %s', (layout, [path, spell]) => {
  const plain = tableFormatOf(path);

  it('reads and edits every version as a fresh one does', () => {
    const property = fc.property(fc.array(change, { maxLength: 10, size: 'max' }), (steps) => {
      const following = plain.following();
      const versions = [spell(rowsOf(COUNT))];
      for (const step of steps) {
        const text = versions.at(-1);
        if (step.isUndo) versions.push(versions.at(-2) ?? text);
        else {
          const [result, wanted] = [following, plain].map((each) => outcome(() => changed(each, text, step)));
          expect(result).toEqual(wanted);
          versions.push(wanted.text ?? text);
        }
        const [reading, wanted] = [following, plain].map((each) => outcome(() => each.read(versions.at(-1))));
        expect(JSON.stringify(reading)).toBe(JSON.stringify(wanted));
      }
    });
    fc.assert(property, { numRuns: 40 });
  });

  it.each([
    { name: 'p200.png', edit: { replace: { from: layout === 'COCO' ? '400' : '200', to: 'hare' } } },
    ...(layout === 'COCO' ? [] : [{ name: 'new.png', edit: { add: ['hare'] } }]),
  ])('parses only the rows around $name, and keeps the others', (step) => {
    const format = plain.following();
    const text = spell(rowsOf(1000));
    const { rows } = format.read(text);
    const edited = changed(format, text, step).text;
    const parse = vi.spyOn(JSON, 'parse');
    onTestFinished(() => parse.mockRestore());
    const fresh = format.read(edited).rows.filter((row, at) => row !== rows[at]);
    expect(fresh.map((row) => row.name)).toEqual([step.name]);
    expect(parse.mock.calls.map(([source]) => source).join('').length).toBeLessThan(text.length / 2);
  });
});
