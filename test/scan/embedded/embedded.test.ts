import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { brotliCompressSync } from 'node:zlib';
import fc from 'fast-check';
import sharp from 'sharp';
import { afterAll, describe, expect, test } from 'vitest';
import { captionOfFields, newXmp } from '../../../src/captions/xmp/index';
import { readHeader } from '../../../src/scan/embedded/header';
import { box, clip, embed, hasExifTool, picture, psd, raf } from '../../fixtures/photos';

const directory = mkdtempSync(join(tmpdir(), 'embedded-'));
afterAll(() => rmSync(directory, { recursive: true }));

function headerOf(bytes) {
  writeFileSync(join(directory, 'file'), bytes);
  return readHeader(join(directory, 'file'));
}

const xmp = newXmp({ keywords: ['heron', '雪'], sentences: ['A heron.'] });
const fields = { subject: ['heron', '雪'], description: 'A heron.' };
const uuid = (hex, ...parts) => box('uuid', Buffer.from(hex, 'hex'), ...parts);
const jpegXl = (...boxes) =>
  Buffer.concat([box('JXL ', Buffer.of(13, 10, 0x87, 10)), box('ftyp', 'jxl '), ...boxes]);
const described = await sharp(await picture())
  .withExif({ IFD0: { ImageDescription: 'A heron.' } })
  .toBuffer();
const exif = (await sharp(described).metadata()).exif.subarray(6);
const keywordsOnly = newXmp({ keywords: fields.subject, sentences: [] });

const containers = {
  CR3: Buffer.concat([
    box('ftyp', 'crx '),
    box('moov', uuid('85c0b687820f11e08111f4ce462b6a48', box('CNCV', 'CanonCR3'), box('CMT1', exif))),
    uuid('be7acfcb97a942e89c71999491e3afac', keywordsOnly),
  ]),
  RAF: raf(
    await sharp(await picture())
      .withXmp(xmp)
      .toBuffer(),
  ),
  'JPEG XL': jpegXl(box('Exif', Buffer.alloc(4), exif), box('xml ', keywordsOnly)),
  'compressed JPEG XL': jpegXl(box('brob', 'xml ', brotliCompressSync(xmp))),
};

test.each(Object.entries(containers))('the caption inside a %s file is read', (_, bytes) => {
  expect(headerOf(bytes)).toEqual({ fields });
});

test('a damaged container gives what can be read of it', () => {
  const files = fc.constantFrom(...Object.values(containers), psd(), clip());
  fc.assert(
    fc.property(files, fc.array(fc.tuple(fc.nat(200), fc.nat(255))), fc.nat(2000), (file, faults, end) => {
      const bytes = Buffer.from(file);
      for (const [at, value] of faults) bytes[at] = value;
      const { subject = [] } = headerOf(bytes.subarray(0, end)).fields ?? {};
      expect(subject.length).toBeLessThanOrEqual(2);
    }),
    { numRuns: 300 },
  );
});

test.each([
  '_cuva',
  'hdr',
  'oznorCO',
  'My beautiful picture',
  'HELLOMOTO',
  'MOULTRIE DIGITAL GAME CAMERA',
  'DCIM\\100GOPRO',
])('"%s" is what a camera wrote', (description) =>
  expect(captionOfFields({ description }).sentences).toEqual([]),
);

test.each(['Smart', 'HDR test', 'My first digital camera', 'north', 'Dave', 'coffee'])(
  '"%s" is what a person wrote',
  (description) => expect(captionOfFields({ description }).sentences).toEqual([description]),
);

describe.skipIf(!hasExifTool)('of what ExifTool writes', async () => {
  const jpeg = await picture();
  const inXmp = { 'XMP:Subject': fields.subject, 'XMP:Description': 'A heron.' };
  const long = 'Great heron '.repeat(7).trim();
  const cases = [
    ['xmp.mp4', clip(), inXmp, fields],
    ['xmp.mov', clip('qt  '), inXmp, fields],
    ['keys.mov', clip('qt  '), { 'Keys:Keywords': 'heron,雪', 'Keys:Description': 'A heron.' }, fields],
    ['items.mp4', clip(), { 'ItemList:Keyword': 'heron, 雪', 'ItemList:Description': 'A heron.' }, fields],
    [
      'a.psd',
      psd(),
      { 'XMP:Subject': 'heron', charset: 'UTF8', 'IPTC:Keywords': '雪', ImageDescription: 'A heron.' },
      fields,
    ],
    [
      'a.avif',
      await picture('avif'),
      { XPKeywords: 'heron;雪', 'EXIF:ImageDescription': 'A heron.' },
      fields,
    ],
    [
      'windows.jpg',
      jpeg,
      { XPKeywords: 'heron; 雪', XPComment: 'A heron.', ImageDescription: 'SONY DSC' },
      fields,
    ],
    [
      'mixed.jpg',
      jpeg,
      { ...inXmp, 'IPTC:Keywords': ['Heron', 'reeds'], XPKeywords: 'pond;reeds' },
      { ...fields, subject: ['heron', '雪', 'reeds', 'pond'] },
    ],
    [
      'copies.jpg',
      jpeg,
      { 'XMP:Subject': ['Łódź', long, '雪'], 'IPTC:Keywords': ['Łódź', long, '雪'] },
      { subject: ['Łódź', long, '雪'] },
    ],
    ['drone.jpg', jpeg, { Make: 'DJI', XPKeywords: 'v01.07;1.2.0', XPComment: 'Type=N, Mode=P' }, undefined],
  ];

  test('each field is read, and a copy of a keyword is not a second one', () => {
    for (const [name, bytes] of cases) writeFileSync(join(directory, name), bytes);
    embed(directory, Object.fromEntries(cases.map(([name, , tags]) => [name, tags])));
    for (const [name, , , expected] of cases) {
      const { fields, undecoded } = readHeader(join(directory, name));
      expect({ name, fields, undecoded }).toEqual({ name, fields: expected });
    }
  });

  test('older IPTC text is read in the given encoding, and otherwise not at all', () => {
    const path = join(directory, 'polish.jpg');
    writeFileSync(path, jpeg);
    embed(directory, { 'polish.jpg': { charset: 'Latin2', 'IPTC:Keywords': ['Łódź', 'tram'] } });
    expect(readFileSync(path).includes(Buffer.of(0xa3, 0xf3, 0x64, 0x9f))).toBe(true);
    expect(readHeader(path, 'windows-1250').fields).toEqual({ subject: ['Łódź', 'tram'] });
    expect(readHeader(path)).toMatchObject({ fields: { subject: ['tram'] }, undecoded: ['subject'] });
  });
});
