import fc from 'fast-check';
import { expect, test } from 'vitest';
import { termOf } from '../../../src/captions';
import { newXmp, xmpFormat } from '../../../src/captions/xmp';
import { edit, flat, read, sidecar, style, tags, tree } from './sidecars';

const name = fc.constantFrom(
  'fox',
  'Fox',
  'Paris',
  'R&D',
  '<b>',
  '"q"',
  '2019',
  '雪',
  '🦊',
  ']]>',
  '__proto__',
  '$&',
);
const path = fc.array(name, { minLength: 1, maxLength: 3 }).map((names) => names.join('|'));
const some = (value) => fc.array(value, { maxLength: 5 });
const fields = fc.record(
  {
    subject: some(name),
    hierarchical: some(path),
    tagsList: some(path.map((text) => text.replaceAll('|', '/'))),
  },
  { requiredKeys: [] },
);
const spellings = [
  (value) => value.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;'),
  (value) => [...value].map((character) => `&#${character.codePointAt(0)};`).join(''),
  (value) => `\n <![CDATA[${value.replaceAll(']]>', ']]]]><![CDATA[>')}]]> `,
];
const layouts = [
  (text) => text,
  (text) => text.replaceAll('\n', '\r\n'),
  (text) => text.replace(/>\s+</g, '><'),
  (text) => text.replace(/\brdf(?=[:=])/g, 'r').replace(/\bdc(?=[:=])/g, 'ns1'),
];
function written({ subject, hierarchical, tagsList }, spell, layout) {
  const field = (markup, values) => (values ? markup(...values.map(spell)) : '');
  return layout(sidecar(field(flat, subject) + field(tree, hierarchical) + field(tags, tagsList)));
}
const file = fc.tuple(fields, fc.constantFrom(...spellings), fc.constantFrom(...layouts));
const text = file.map((parts) => written(...parts));
const terms = ({ keywords }) => new Set(keywords.map(termOf));

test('every spelling and layout of the same fields reads alike', () => {
  fc.assert(fc.property(file, (parts) => void expect(read(written(...parts))).toEqual(read('', parts[0]))));
});

test('an edit gives exactly the terms that it means, whatever the picture holds', () => {
  fc.assert(
    fc.property(
      fc.oneof(text, fc.constant('')),
      fields,
      name,
      name,
      path,
      (xmp, embedded, gone, from, added) => {
        const expected = terms(read(xmp, embedded));
        expected.delete(termOf(gone));
        if (expected.delete(termOf(from))) expected.add('new');
        expected.add(termOf(added.split('|').at(-1)));
        const edited = edit(xmp, { remove: [gone], rename: [{ from, to: 'new' }], add: [added] }, embedded);
        expect(edited.refused.size).toBe(0);
        expect(terms(read(edited.text, embedded))).toEqual(expected);
      },
    ),
    { numRuns: 200 },
  );
});

test('adding a keyword and removing it restores every byte', () => {
  const filled = file
    .filter(([{ subject, hierarchical }]) => subject && hierarchical)
    .map((parts) => written(...parts));
  fc.assert(
    fc.property(filled, (xmp) => {
      const added = edit(xmp, { add: ['Birds|owl'] }).text;
      expect(read(added).paths).toContain('Birds|owl');
      expect(edit(added, { remove: ['owl'] }).text).toBe(xmp);
    }),
  );
});

test('a new sidecar reads as the caption that it was made from', () => {
  const sentence = fc
    .string({ unit: 'grapheme' })
    .map((words) => `A ${words}\r\n.`)
    .filter((words) => !/[\uFFFE\uFFFF]/.test(words));
  fc.assert(
    fc.property(fc.uniqueArray(name, { selector: termOf }), sentence, (keywords, words) => {
      const caption = {
        keywords: [...keywords, 'owl'],
        paths: [...keywords.map(() => undefined), 'Birds|owl'],
        sentences: [words],
      };
      expect(read(newXmp(caption))).toEqual(caption);
    }),
  );
});

test('with a piece cut out anywhere, places stay inside the text and an edit is made or refused', () => {
  let made = 0;
  fc.assert(
    fc.property(text, fc.nat(), fc.nat(30), (whole, place, length) => {
      const at = place % whole.length;
      const xmp = whole.slice(0, at) + whole.slice(at + length);
      const cursor = xmpFormat.cursor(xmp, at, style);
      if (cursor) expect(cursor.start <= at && at <= cursor.end).toBe(true);
      for (const { start, end } of xmpFormat.mentions(xmp))
        expect(start <= end && end <= xmp.length).toBe(true);
      const edited = edit(xmp, { add: ['owl'] });
      if (edited.refused.size === 0) made++;
      if (edited.refused.size > 0) expect(edited.text).toBe(xmp);
      else expect(read(edited.text).keywords).toContain('owl');
    }),
    { numRuns: 200 },
  );
  expect(made).toBeGreaterThan(0);
});
