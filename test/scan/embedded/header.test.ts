import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import sharp from 'sharp';
import { afterAll, expect, test } from 'vitest';
import { newXmp } from '../../../src/captions/xmp/index';
import { readHeader } from '../../../src/scan/embedded/header';

const directory = mkdtempSync(join(tmpdir(), 'header-'));
afterAll(() => rmSync(directory, { recursive: true }));

function saved(bytes, name = 'picture') {
  writeFileSync(join(directory, name), bytes);
  return join(directory, name);
}
const headerOf = (...parts) => readHeader(saved(Buffer.concat(parts)), 'windows-1252');
const picture = () => sharp({ create: { width: 30, height: 20, channels: 3, background: 'red' } });
const xmp = newXmp({ keywords: ['fox', '雪'], sentences: [] });
const fields = { subject: ['fox', '雪'] };
const KINDS = ['jpeg', 'png', 'webp', 'tiff', 'avif'] as const;

const counted = (bytes, size, extra = 0) => {
  const length = Buffer.alloc(size);
  length.writeUIntBE(bytes.length + extra, 0, size);
  return length;
};
const latin = (text) => Buffer.from(text, 'latin1');
const dataset = (id, bytes) => Buffer.concat([Buffer.of(0x1c, 2, id), counted(bytes, 2), bytes]);
const chunk = (type, bytes) => Buffer.concat([counted(bytes, 4), latin(type), bytes, Buffer.alloc(4)]);

function withIptc(jpeg, ...datasets) {
  const block = Buffer.concat(datasets);
  const body = Buffer.concat([latin('Photoshop 3.0\x008BIM\x04\x04\0\0'), counted(block, 4), block]);
  return headerOf(jpeg.subarray(0, 2), Buffer.of(0xff, 0xed), counted(body, 2, 2), body, jpeg.subarray(2));
}

test.each(KINDS)('a %s file gives its upright size and its XMP', async (kind) => {
  expect(headerOf(await picture().toFormat(kind).toBuffer())).toEqual({ size: [30, 20] });
  const turned = await picture().withMetadata({ orientation: 6 }).withXmp(xmp).toFormat(kind).toBuffer();
  expect(headerOf(turned)).toEqual({ size: [20, 30], fields });
});

test('GIF, BigTIFF and top-down BMP files give their sizes', async () => {
  const bmp = Buffer.alloc(54);
  bmp.write('BM');
  bmp.writeUInt32LE(40, 14);
  bmp.writeInt32LE(30, 18);
  bmp.writeInt32LE(-20, 22);
  for (const bytes of [
    await picture().gif().toBuffer(),
    await picture().tiff({ bigtiff: true }).toBuffer(),
    bmp,
  ])
    expect(headerOf(bytes)).toEqual({ size: [30, 20] });
});

test('IPTC is read as UTF-8 or in the given encoding, and adds to what XMP has', async () => {
  const datasets = [
    dataset(25, Buffer.from('雪')),
    dataset(25, latin('caf\xe9')),
    dataset(120, latin('\x93Hi\x94\0')),
  ];
  expect(withIptc(await picture().jpeg().toBuffer(), ...datasets).fields).toEqual({
    subject: ['雪', 'café'],
    description: '“Hi”',
  });
  expect(withIptc(await picture().withXmp(xmp).jpeg().toBuffer(), ...datasets).fields).toEqual({
    subject: ['fox', '雪', 'café'],
    description: '“Hi”',
  });
});

test("a PNG file's XMP is found compressed and behind the pixels, and a generator's text is no caption", async () => {
  const start = (await picture().png().toBuffer()).subarray(0, 33);
  const pixels = [...Array(40).fill(8192), 100].map((length) => chunk('IDAT', Buffer.alloc(length)));
  const packed = chunk('iTXt', Buffer.concat([latin('XML:com.adobe.xmp\0\x01\0\0\0'), deflateSync(xmp)]));
  const end = chunk('IEND', Buffer.alloc(0));
  expect(headerOf(start, ...pixels, packed, end).fields).toEqual(fields);
  const generated = ['parameters', 'prompt', 'Description'].map((key) =>
    chunk('tEXt', latin(`${key}\0a fox`)),
  );
  expect(headerOf(start, ...generated, ...pixels, end)).toEqual({ size: [30, 20] });
});

test.skipIf(spawnSync('exiftool', ['-ver']).status !== 0)(
  'what ExifTool embeds is read from each kind of file',
  async () => {
    const kinds = [...KINDS, 'gif'] as const;
    const paths = [];
    for (const kind of kinds) paths.push(saved(await picture().toFormat(kind).toBuffer(), `a.${kind}`));
    execFileSync('exiftool', [
      '-q',
      '-q',
      '-XMP:Subject=fox',
      '-XMP:Subject=雪',
      '-IPTC:Caption-Abstract=Café',
      ...paths,
    ]);
    expect(paths.map((path) => readHeader(path, 'windows-1252').fields)).toEqual(
      kinds.map((kind) =>
        ['jpeg', 'png', 'tiff'].includes(kind) ? { ...fields, description: 'Café' } : fields,
      ),
    );
  },
);

test('a missing or damaged file gives what can be read of it', async () => {
  expect(readHeader(join(directory, 'absent'))).toEqual({});
  const files = await Promise.all(KINDS.map((kind) => picture().withXmp(xmp).toFormat(kind).toBuffer()));
  let sizes = 0;
  fc.assert(
    fc.property(
      fc.constantFrom(...files),
      fc.array(fc.tuple(fc.nat(500), fc.nat(255))),
      fc.nat(2000),
      (file, faults, end) => {
        const bytes = Buffer.from(file);
        for (const [at, value] of faults) bytes[at] = value;
        const { size } = headerOf(bytes.subarray(0, end));
        if (!size) return;
        sizes++;
        expect(size.every((side) => Number.isInteger(side) && side > 0)).toBe(true);
      },
    ),
    { numRuns: 200 },
  );
  expect(sizes).toBeGreaterThan(0);
});
