import fc from 'fast-check';
import { expect, it } from 'vitest';
import { hasSentences } from '../../src/captions/caption';
import { entryFrom } from '../../src/captions/entry';
import { termUsesOf } from '../../src/captions/term-uses';
import { EntryRows, packEntries, unpackEntries } from '../../src/scan/packed-entries';

const some = (fields, requiredKeys) => fc.record(fields, { requiredKeys, noNullPrototype: true });
const text = fc.oneof(fc.string({ unit: 'binary', maxLength: 4 }), fc.constantFrom('', '{}', '__proto__'));
const name = fc.string({ unit: 'binary', minLength: 1, maxLength: 6 });
const list = fc.array(text, { maxLength: 3 });
const caption = some(
  {
    keywords: list,
    sentences: list,
    written: fc.oneof(name, fc.constant('{} __proto__\n{}\ud800')),
    paths: fc.array(fc.option(name, { nil: undefined })),
  },
  ['keywords', 'sentences'],
);
const origin = some(
  {
    path: text,
    kind: fc.constantFrom('text', 'xmp', 'table', 'embedded'),
    name: text,
    caption,
    takesKeywords: fc.boolean(),
    language: fc.constantFrom('de', 'en'),
    fault: name,
  },
  ['path', 'kind', 'name', 'caption', 'takesKeywords'],
);
const usual = some(
  {
    file: name,
    origins: fc.array(origin, { maxLength: 3 }),
    size: fc.tuple(fc.integer({ min: 1, max: 2 ** 32 - 1 }), fc.integer({ min: 1 })),
    modified: fc.double({ noNaN: true }),
    content: name,
  },
  ['file', 'origins'],
);
const other = some(
  {
    shownIn: fc.array(some({ path: name, sentences: list, words: list }, undefined), { maxLength: 2 }),
    embedded: some({ subject: list, description: text }, []),
    text: list,
    unreviewed: list,
    fault: name,
  },
  [],
);

it('reads back every entry as it was packed', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(usual, other), { maxLength: 5 }), (fields) => {
      const entries = fields.map(([usual, other]) => entryFrom(usual, other));
      const packed = structuredClone(packEntries(entries));
      const rows = new EntryRows(packed);
      for (const read of [unpackEntries(packed), entries.map((_, row) => rows.entryAt(row))]) {
        expect(read).toStrictEqual(entries);
        expect(structuredClone(read)).toStrictEqual(entries);
        expect(read.map(hasSentences)).toEqual(entries.map(({ sentences }) => sentences.length > 0));
        expect(read.map(termUsesOf)).toEqual(entries.map((entry) => termUsesOf({ ...entry })));
      }
    }),
  );
});

it('keeps the terms of more spellings than sixteen bits can number', () => {
  const entries = [0, 1].map((item) => {
    const keywords = Array.from({ length: 40_000 }, (_, place) => `Tag ${item} ${place}`);
    return { file: `${item}.jpg`, origins: [], keywords, sentences: [] };
  });
  const [, last] = unpackEntries(packEntries(entries));
  expect(termUsesOf(last).map(({ spelling }) => spelling)).toEqual(entries[1].keywords);
});
