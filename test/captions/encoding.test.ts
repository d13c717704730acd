import fc from 'fast-check';
import { expect, it } from 'vitest';
import { checkEncoding, decodeText, encodeText } from '../../src/captions/index';

const hex = (digits) => Buffer.from(digits, 'hex');

it.each([
  ['c3a9', undefined, 'é'],
  ['efbbbfc3a9', 'windows1252', 'é'],
  ['fffee900', undefined, 'é'],
  ['feff00e9', undefined, 'é'],
  ['e900', 'utf16le', 'é'],
  ['c3a9', 'utf8bom', 'é'],
  ['e9', 'iso88591', 'é'],
  ['8e', 'macroman', 'é'],
  ['8ccf', 'shiftjis', '狐'],
  ['80', 'latin1', '€'],
  ['1b244230211b2842', 'iso-2022-jp', '亜'],
  ['d1', 'koi8r', 'я'],
])('reads %s under %s, and writes the same bytes back', (digits, encoding, text) => {
  expect(decodeText(hex(digits), encoding)).toBe(text);
  expect(Buffer.from(encodeText(text, hex(digits), encoding))).toEqual(hex(digits));
});

it('gives a new file a mark only where the encoding asks for one', () => {
  const written = ['utf8', 'utf8bom', 'utf16le', 'gb18030', 'shiftjis'].map((name) =>
    Buffer.from(encodeText('a', undefined, name)),
  );
  expect(written).toEqual(['61', 'efbbbf61', 'fffe6100', '61', '61'].map(hex));
});

it('names the fix for a file in another encoding', () => {
  expect(() => decodeText(hex('636166e9'))).toThrow(/not valid UTF-8.*files\.encoding/);
  expect(() => decodeText(hex('61006200'))).toThrow(/not valid UTF-8/);
});

it('refuses an unknown encoding', () => {
  expect(() => checkEncoding('klingon')).toThrow(/"klingon" is not supported/);
});

it('refuses to lose a character or to change bytes outside the edit', () => {
  expect(() => encodeText('é, 狐', hex('e9'), 'windows1252')).toThrow(/"狐" cannot be stored/);
  expect(() => encodeText('≒, a', hex('8790'), 'shiftjis')).toThrow(/outside the edit/);
});

it('reads back any text that it wrote', () => {
  const text = fc.string({ unit: 'grapheme' }).filter((value) => !/[\0\uFFFD\uFEFF]/.test(value));
  fc.assert(
    fc.property(text, fc.constantFrom('61', 'efbbbf', 'fffe', 'feff'), (value, like) => {
      expect(decodeText(encodeText(value, hex(like)))).toBe(value);
    }),
  );
});
