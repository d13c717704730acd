import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { jsonSidecarFormat, tableFormatOf } from '../../../src/captions/tables';
import { edit, read, style } from './tables';

const WORDS = [
  'fox',
  'red owl',
  'café',
  '雪',
  '😀',
  '2019',
  '^_^',
  '12" disc',
  "cat's eye",
  'a\\b',
  '=1+1',
  '__proto__',
];
const keywords = fc.shuffledSubarray(WORDS, { minLength: 1, maxLength: 4 });
const rows = fc
  .array(keywords, { minLength: 1, maxLength: 4 })
  .map((lists) => lists.map((tags, index) => ({ file_name: `p${index}.png`, tags })));
const lineEnd = fc.constantFrom('\n', '\r\n');

const ascii = (json) =>
  json.replace(/[^ -~\n]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
const python = (tags) => `[${tags.map((tag) => `'${tag.replace(/['\\]/g, '\\$&')}'`).join(', ')}]`;
const joined = (tags) => tags.join(', ');

const csv = fc
  .tuple(rows, fc.constantFrom(',', ';', '\t', '|'), lineEnd, fc.constantFrom(joined, python), fc.boolean())
  .map(([rows, delimiter, end, spell, isEnded]) => {
    const lines = rows.map(({ file_name, tags }) => [
      file_name,
      `"${spell(tags).replaceAll('"', '""')}"`,
      '007',
    ]);
    const text = [['File', 'Tags', 'n'], ...lines].map((line) => line.join(delimiter)).join(end);
    return { path: 't.csv', rows, text: text + (isEnded ? end : '') };
  });

const json = fc
  .tuple(
    rows,
    lineEnd,
    fc.constantFrom(joined, Array.from),
    fc.constantFrom(String, ascii),
    fc.constantFrom('lines', 'array', 'names'),
    fc.constantFrom(0, 2),
  )
  .map(([rows, end, spell, escapes, shape, indent]) => {
    const records = rows.map(({ file_name, tags }) => ({ file_name, tags: spell(tags), n: 1 }));
    const byName = Object.fromEntries(records.map(({ file_name, ...rest }) => [file_name, rest]));
    const text =
      shape === 'lines'
        ? records.map((record) => JSON.stringify(record)).join('\n')
        : JSON.stringify(shape === 'array' ? records : byName, null, indent);
    return {
      path: shape === 'lines' ? 't.jsonl' : 't.json',
      rows,
      text: escapes(text).replaceAll('\n', end),
    };
  });

const byName = (rows) => Object.fromEntries(rows.map(({ file_name, tags }) => [file_name, tags]));

describe.each([
  ['delimited', csv],
  ['JSON', json],
])('any %s table', (_, tables) => {
  const forAll = (...args) => fc.assert(fc.property(tables, ...args));

  it('reads back what an edit meant, in old rows and new', () => {
    forAll(keywords, keywords, ({ path, text, rows }, add, remove) => {
      expect(read(path, text)).toEqual(byName(rows));
      const edited = edit(path, text, { 'p0.png': { add, remove }, 'new, "1".png': { add } });
      const kept = rows[0].tags.filter((tag) => !remove.includes(tag));
      const meant = { ...byName(rows), 'p0.png': [...new Set([...kept, ...add])], 'new, "1".png': add };
      expect(edited.refused.size).toBe(0);
      expect(read(path, edited.text)).toEqual(meant);
      if (add.length > 0) expect([...edited.changed.keys()]).toContain('new, "1".png');
      for (const [name, caption] of edited.changed) expect(caption.keywords).toEqual(meant[name]);
    });
  });

  it('has every byte back when what was added is removed', () => {
    forAll(({ path, text }) => {
      const added = edit(path, text, { 'p0.png': { add: ['né "x"'] } }).text;
      expect(added).not.toBe(text);
      expect(edit(path, added, { 'p0.png': { remove: ['né "x"'] } }).text).toBe(text);
    });
  });

  it('places each keyword where a completion replaces it', () => {
    forAll(({ path, text, rows }) => {
      const format = tableFormatOf(path);
      const mentions = format.mentions(text);
      expect(mentions.map(({ keyword }) => keyword)).toEqual(rows.flatMap(({ tags }) => tags));
      for (const { name, keyword, start, end } of mentions) {
        const cursor = format.cursor(text, end, style);
        expect(cursor).toMatchObject({ name, start, end, typed: keyword });
        const completed = text.slice(0, start) + cursor.escape(`it's "z"`) + text.slice(end);
        expect(read(path, completed)[name]).toContain(`it's "z"`);
      }
    });
  });

  it('renames a row, and nothing else', () => {
    forAll(({ path, text }) => {
      const renamed = tableFormatOf(path).renameRows(text, new Map([['p0.png', 'sub/é.png']]));
      expect(renamed.replace('\\u00e9.png', 'é.png')).toBe(text.replace('p0.png', 'sub/é.png'));
    });
  });

  it('says truly what an edit made of a damaged copy', () => {
    const damage = fc.constantFrom('"', ',', '\n', '\\', '[', '}', '');
    forAll(fc.nat(), damage, ({ path, text }, place, mark) => {
      const at = place % text.length;
      const damaged = text.slice(0, at) + mark + text.slice(at + 1);
      const format = tableFormatOf(path);
      const cursor = format.cursor(damaged, at, style);
      if (cursor) expect(cursor.start <= at && at <= cursor.end).toBe(true);
      if (path === 't.json') return;
      const edited = edit(path, damaged, { 'p0.png': { add: ['zebra'] } });
      if (edited.changed.size === 0) expect(edited.text).toBe(damaged);
      else expect(read(path, edited.text)['p0.png']).toContain('zebra');
    });
  });
});

it('changes only the keywords of any JSON sidecar', () => {
  fc.assert(
    fc.property(keywords, keywords, fc.json({ maxDepth: 2 }), (tags, add, other) => {
      const text = (list) => `{"exif":${other},"tags":${JSON.stringify(list)}}`;
      const edited = jsonSidecarFormat.edit(text([...tags, 'z']), new Map([['', [{ add }]]]), { style });
      expect(edited.text).toBe(text([...new Set([...tags, 'z', ...add])]));
    }),
  );
});
