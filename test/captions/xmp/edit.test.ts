import { expect, test } from 'vitest';
import { sidecarFields } from '../../../src/captions/xmp';
import { changesWithParents } from '../../../src/captions/xmp/revise-fields';
import { DC, edit, flat, RDF, read, sidecar, tags, tree } from './sidecars';

const paris = (leaves, paths) =>
  sidecar(flat(...leaves) + tree(...paths) + tags(...paths.map((path) => path.replaceAll('|', '/'))));
const before = paris(['France', 'Paris', 'fox'], ['People|Paris', 'Places|France|Paris', 'fox']);

test.each([
  [
    'adding a path',
    { add: ['Food|R&D'] },
    ['France', 'Paris', 'fox', 'R&amp;D'],
    ['People|Paris', 'Places|France|Paris', 'fox', 'Food|R&amp;D'],
  ],
  ['removing a leaf', { remove: ['paris'] }, ['France', 'fox'], ['fox']],
  [
    'removing one path',
    { remove: ['People|Paris'] },
    ['France', 'Paris', 'fox'],
    ['Places|France|Paris', 'fox'],
  ],
  [
    'renaming a leaf',
    { rename: [{ from: 'Paris', to: 'Lyon' }] },
    ['France', 'Lyon', 'fox'],
    ['People|Lyon', 'Places|France|Lyon', 'fox'],
  ],
  [
    'renaming one path',
    { rename: [{ from: 'People|Paris', to: 'Kin|Ann' }] },
    ['France', 'Paris', 'fox', 'Ann'],
    ['Kin|Ann', 'Places|France|Paris', 'fox'],
  ],
  [
    'renaming a parent',
    { rename: [{ from: 'Places', to: 'Where' }] },
    ['France', 'Paris', 'fox'],
    ['People|Paris', 'Where|France|Paris', 'fox'],
  ],
  [
    'moving a parent',
    { rename: [{ from: 'Places|France', to: 'EU|Gaul' }] },
    ['Gaul', 'Paris', 'fox'],
    ['People|Paris', 'EU|Gaul|Paris', 'fox'],
  ],
  [
    'merging parents',
    { rename: [{ from: 'People', to: 'Places|France' }] },
    ['France', 'Paris', 'fox'],
    ['Places|France|Paris', 'fox'],
  ],
  [
    'changing case',
    { rename: [{ from: 'fox', to: 'Fox' }] },
    ['France', 'Paris', 'Fox'],
    ['People|Paris', 'Places|France|Paris', 'Fox'],
  ],
  [
    'moving to the front',
    { front: ['fox'] },
    ['fox', 'France', 'Paris'],
    ['People|Paris', 'Places|France|Paris', 'fox'],
  ],
])('%s keeps the three keyword fields in step, and every other byte', (_, change, leaves, paths) => {
  expect(edit(before, change).text).toBe(paris(leaves, paths));
});

test('renaming a parent counts as a change of its children', () => {
  expect(changesWithParents(read(before), [{ rename: [{ from: 'Places', to: 'Where' }] }])).toBe(true);
  expect(changesWithParents(read(before), [{ rename: [{ from: 'Food', to: 'Where' }] }])).toBe(false);
});

test('an edit that changes nothing reports nothing', () => {
  expect(edit(before, { add: ['FOX'], remove: ['owl'] })).toEqual({
    text: before,
    changed: new Map(),
    refused: new Map(),
  });
});

test("a new field follows the file's indentation and line ends, and a new hierarchy has the flat keywords", () => {
  const windows = (text) =>
    text.replaceAll('\n', '\r\n').replace(/^ +(?=<)/gm, (spaces) => '\t'.repeat(spaces.length));
  expect(edit(windows(sidecar()), { add: ['fox', 'A|b'] }).text).toBe(
    windows(sidecar(flat('fox', 'b') + tree('fox', 'A|b'))),
  );
});

test("darktable's keywords stay in the file", () => {
  const text = sidecar(flat('darktable', 'nef', 'fox') + tree('darktable|nef', 'fox'));
  expect(edit(text, { removeMatching: ['*'] }).text).toBe(
    sidecar(flat('darktable', 'nef') + tree('darktable|nef')),
  );
});

test('a new sidecar starts with the embedded keywords, and emptied fields keep removed ones away', () => {
  const embedded = { subject: ['fox'], hierarchical: ['Animals|fox'], tagsList: ['Animals/fox'] };
  expect(read(edit('', { add: ['snow'] }, embedded).text).keywords).toEqual(['fox', 'snow']);
  for (const text of ['', sidecar(), sidecar(flat('fox'))]) {
    expect(sidecarFields(edit(text, { remove: ['fox'] }, embedded).text)).toEqual({
      subject: [],
      hierarchical: [],
      tagsList: [],
    });
  }
});

test('a replacement reaches the description and its copies, but no translation', () => {
  const described = (text) =>
    sidecar(
      `<dc:description><rdf:Alt><rdf:li xml:lang="de">Ein cat.</rdf:li><rdf:li xml:lang="x-default">${text}</rdf:li><rdf:li xml:lang="en">${text}</rdf:li></rdf:Alt></dc:description>`,
      ` Iptc4xmpCore:AltTextAccessibility="${text.replaceAll('"', '&#34;')}"`,
    );
  const change = { replace: { from: 'cat', to: '"fox"' } };
  expect(edit(described('A cat.'), change).text).toBe(described('A "fox".'));
  expect(read(edit('', change, { description: 'A cat.' }).text).sentences).toEqual(['A "fox".']);
});

test.each([
  sidecar('', ' dc:subject="fox"'),
  sidecar('<dc:subject>fox</dc:subject>'),
  sidecar(`<dc:subject>fox</dc:subject><dc:subject><rdf:Bag /></dc:subject>`),
  `<RDF xmlns="${RDF}"><Description><subject xmlns="${DC}"><r:Bag xmlns:r="${RDF}"><r:li>fox</r:li></r:Bag></subject></Description></RDF>`,
  `<r:RDF xmlns:r="${RDF}"/>`,
])('a sidecar of an unusual form takes keywords: %#', (text) => {
  const embedded = { subject: ['fox'] };
  expect(read(edit(text, { add: ['A|b'] }, embedded).text).keywords).toEqual(['fox', 'b']);
});

test.each([
  [before.slice(0, -200), 'owl', /damaged/],
  ['<project/>', 'owl', /not XMP/],
  [before, 'a\x01b', /control character/],
  [before, 'darktable|x', /kept for darktable/],
])('what cannot be written is refused with its reason: %#', (text, keyword, reason) => {
  const edited = edit(text, { add: [keyword] });
  expect(edited.text).toBe(text);
  expect(edited.refused.get('')).toMatch(reason);
});
