import { expect, test } from 'vitest';
import { captionOfFields, xmpFormat } from '../../../src/captions/xmp';
import { DC, flat, RDF, read, sidecar, style, tags, tree } from './sidecars';

test('flat keywords come first, a leaf gets its path, and two paths with one leaf differ', () => {
  expect(
    read(sidecar(flat('2019', 'Paris') + tree('People|Paris', 'Places|France|Paris') + tags('Food/Pie'))),
  ).toEqual({
    keywords: ['2019', 'Paris', 'Paris', 'Pie'],
    paths: [undefined, 'People|Paris', 'Places|France|Paris', 'Food|Pie'],
    sentences: [],
  });
});

test('a slash or a bar inside a name makes no path', () => {
  expect(read(sidecar(flat('AC/DC', ':|') + tags('AC/DC')))).toEqual({
    keywords: ['AC/DC', ':|'],
    sentences: [],
  });
});

test("darktable's own keywords, their flat copies and a camera's description are ignored", () => {
  const fields = {
    subject: ['darktable', 'format', 'nef', 'fox'],
    hierarchical: ['darktable|format|nef'],
    description: 'OLYMPUS DIGITAL CAMERA',
    altText: 'A fox.',
  };
  expect(captionOfFields(fields)).toEqual({ keywords: ['fox'], sentences: ['A fox.'] });
});

test("a sidecar's field, even an empty one, replaces only the same field inside the picture", () => {
  const embedded = { subject: ['old'], description: 'Inside.' };
  expect(read(sidecar('<dc:subject/>'), embedded)).toEqual({ keywords: [], sentences: ['Inside.'] });
  expect(read(sidecar('', ' dc:description=""'), embedded)).toEqual({ keywords: ['old'], sentences: [] });
});

test('any prefix, several blocks, attributes, CDATA, entities and qualified values are read', () => {
  const text = `\n<?xml version="1.0"?><RDF xmlns="${RDF}" xmlns:d="${DC}" xmlns:dc="urn:other">
    <Description d:description='R&amp;D'><dc:subject>no</dc:subject><d:subject>one</d:subject></Description>
    <Description><d:subject><Seq><!-- <li>no</li> --><li><![CDATA[<b>]]></li><li> caf&#233; </li><li/>
    <li><Description><value>deep</value></Description></li></Seq></d:subject></Description></RDF>`;
  expect(read(text)).toEqual({ keywords: ['one', '<b>', 'café', 'deep'], sentences: ['R&D'] });
});

test("a preset's fields are not the picture's", () => {
  expect(
    read(sidecar(`<crs:Preset><rdf:Description>${flat('no')}</rdf:Description></crs:Preset>`)).keywords,
  ).toEqual([]);
});

test('damage is named with its line, entities of a DTD are not expanded, and other text is no caption', () => {
  expect(() => read(sidecar(flat('a')).slice(0, -200))).toThrow(/damaged at line \d+/);
  expect(() => read(sidecar(flat('a')).replace('</rdf:RDF>', ''))).toThrow(/damaged at line \d+/);
  expect(() => read(`<!DOCTYPE x [<!ENTITY e "ee">]>${sidecar(flat('&e;'))}`)).toThrow(/undefined entity/);
  expect(read('<project/>')).toBeUndefined();
});

function cursorIn(marked) {
  const text = marked.replace('‸', '');
  const cursor = xmpFormat.cursor(text, marked.indexOf('‸'), style);
  return cursor && { ...cursor, span: text.slice(cursor.start, cursor.end) };
}

test('the cursor finds the keyword under it, and the others without its copies', () => {
  const cursor = cursorIn(sidecar(flat('fox', 'R&amp;‸D') + tree('Work|R&amp;D')));
  expect(cursor).toMatchObject({ span: 'R&amp;D', typed: 'R&', keywords: ['fox'] });
  expect(cursor.escape('<b>')).toBe('&lt;b&gt;');
  expect(cursorIn(sidecar(tree('Places|Ber‸')))).toMatchObject({ span: 'Ber', typed: 'Ber' });
});

test('the cursor copes with an item that is not closed yet, and is nowhere outside the keyword fields', () => {
  const typing = sidecar(flat('fox', 'R&‸', 'snow')).replace('‸</rdf:li>', '‸');
  expect(cursorIn(typing)).toMatchObject({ span: 'R&', typed: 'R&', keywords: ['fox', 'snow'] });
  expect(cursorIn(sidecar(flat('‸')))).toMatchObject({ span: '', keywords: [] });
  expect(
    cursorIn(sidecar('<dc:creator><rdf:Seq><rdf:li>A‸</rdf:li></rdf:Seq></dc:creator>')),
  ).toBeUndefined();
  expect(cursorIn(sidecar(`${flat('a')}‸`))).toBeUndefined();
});

test('a keyword is mentioned in each field, at its leaf', () => {
  const text = sidecar(
    flat('R&amp;D', '<![CDATA[AC/DC]]>', 'nef') + tree('Work|R&amp;D', 'darktable|nef') + tags('AC/DC'),
  );
  expect(
    xmpFormat.mentions(text).map(({ keyword, start, end }) => [keyword, text.slice(start, end)]),
  ).toEqual([
    ['R&D', 'R&amp;D'],
    ['AC/DC', 'AC/DC'],
    ['R&D', 'R&amp;D'],
    ['AC/DC', 'AC/DC'],
  ]);
});
