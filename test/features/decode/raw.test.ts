import { open } from 'node:fs/promises';
import fc from 'fast-check';
import sharp from 'sharp';
import { expect, it, onTestFinished, vi } from 'vitest';
import { pictureSize } from '../../../src/features/decode/index';
import { rawPreview, readRaw } from '../../../src/features/decode/raw/index';
import { box } from '../../fixtures/photos';
import { rawFile } from '../../fixtures/raw-files';
import { workspace } from '../../fixtures/workspace';
import { bricks, draw } from '../pictures';

const jpeg = (width, height) => draw(bricks, width, height).jpeg().toBuffer();
const [small, medium, large] = await Promise.all([jpeg(16, 12), jpeg(64, 48), jpeg(1024, 24)]);
const scanOf = (bytes: Buffer) => bytes.subarray(bytes.lastIndexOf(Buffer.from([0xff, 0xda])));

const join = (...parts) =>
  Buffer.concat(parts.map((part) => (typeof part === 'string' ? Buffer.from(part, 'latin1') : part)));
const little = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer);
const big = (...numbers) => little(...numbers).swap32();

/** Each maker's file, with a preview and sensor data. */
const LAYOUTS: Record<string, (preview: Buffer, sensor: Buffer) => Buffer> = {
  nef: (preview, sensor) => join(rawFile({ previews: [small, preview], sensorBytes: sensor.length }), sensor),
  orf: (preview, sensor) =>
    join(rawFile({ previews: [small], sensorBytes: sensor.length, note: preview }), sensor),
  rw2: (preview, sensor) =>
    join('IIU\0', little(8), '\x01\0\x2e\0\x07\0', little(preview.length, 26, 0), preview, sensor),
  raf: (preview, sensor) =>
    join('FUJIFILMCCD-RAW '.padEnd(84, '\0'), big(92, preview.length), preview, sensor),
  cr3: (preview, sensor) => join(box('ftyp', 'crx '), box('moov', small), box('mdat', join(preview, sensor))),
  mrw: (preview, sensor) => join('\0MRM', big(preview.length), preview, sensor),
  crw: (preview, sensor) =>
    join(
      join('II', little(14), 'HEAPCCDR', sensor, preview),
      join('\x02\0\x05\x20', little(sensor.length, 0), '\x07\x20', little(preview.length, sensor.length)),
      little(sensor.length + preview.length),
    ),
  x3f: (preview, sensor) =>
    join(
      join('FOVb', sensor, 'SECi'.padEnd(28, '\0'), preview),
      join('SECd', little(0, 1, 4 + sensor.length, 28 + preview.length), 'IMA2'),
      little(32 + sensor.length + preview.length),
    ),
};
const formats = fc.constantFrom(...Object.keys(LAYOUTS));

it.each(Object.keys(LAYOUTS))(
  'finds the preview in a %s file without reading the sensor data',
  async (format) => {
    const sensor = Buffer.alloc(3_000_000, 7);
    const path = workspace({ [`a.${format}`]: LAYOUTS[format](medium, sensor) }).at(`a.${format}`);
    const handle = await open(path);
    await handle.close();
    const read = vi.spyOn(Object.getPrototypeOf(handle), 'read');
    onTestFinished(() => read.mockRestore());
    const { preview } = await readRaw(path);
    const bytesRead = read.mock.settledResults.reduce((sum, { value }) => sum + value.bytesRead, 0);
    expect(await pictureSize(preview)).toEqual({ width: 64, height: 48 });
    expect(bytesRead).toBeGreaterThan(medium.length);
    expect(bytesRead).toBeLessThan(medium.length + 50_000);
  },
);

it('gives the largest preview whole and upright, wherever it lies', async () => {
  const previews = fc.shuffledSubarray([small, medium, large], { minLength: 1 });
  await fc.assert(
    fc.asyncProperty(
      previews,
      fc.nat(20_000),
      fc.integer({ min: 1, max: 8 }),
      async (previews, gap, turn) => {
        const file = rawFile({ previews, sensorBytes: 0, orientation: turn, note: Buffer.alloc(gap) });
        const preview = await rawPreview(file);
        const largest = [large, medium, small].find((each) => previews.includes(each));
        expect(scanOf(preview).equals(scanOf(largest))).toBe(true);
        expect((await sharp(preview).metadata()).orientation).toBe(turn);
      },
    ),
    { numRuns: 40 },
  );
});

it('reads to the end of a long preview whose length is not given', async () => {
  const noise = { type: 'gaussian', sigma: 60 } as const;
  const create = { width: 900, height: 900, channels: 3, background: 'grey', noise } as const;
  const long = await sharp({ create }).jpeg({ quality: 98 }).toBuffer();
  const { at } = workspace({ 'a.cr3': LAYOUTS.cr3(long, Buffer.alloc(1000)) });
  expect((await readRaw(at('a.cr3'))).preview.equals(long)).toBe(true);
});

it('reads a cut-off or corrupt file from the disk as from memory, or says that it has no preview', async () => {
  const { at, write } = workspace();
  const outcomeOf = (reading) => reading.then((preview) => preview?.toString('base64'), String);
  // A format's tables are at its start or at its end.
  const faults = fc.array(
    fc.tuple(fc.integer({ min: -48, max: 160 }), fc.oneof(fc.constant(255), fc.nat(255))),
  );
  const share = fc.oneof(
    fc.constant(1),
    fc.double({ min: 0, max: 1, noNaN: true }),
    fc.nat(100).map((n) => n / 100),
  );
  await fc.assert(
    fc.asyncProperty(formats, fc.nat(20_000), faults, share, async (format, sensorBytes, faults, share) => {
      const whole = LAYOUTS[format](medium, Buffer.alloc(sensorBytes, 7));
      for (const [place, byte] of faults) whole[(place + whole.length) % whole.length] = byte;
      const file = whole.subarray(0, Math.round(share * whole.length));
      write(`a.${format}`, file);
      const outcome = await outcomeOf(readRaw(at(`a.${format}`)).then((raw) => raw?.preview));
      expect(outcome).toBe(await outcomeOf(rawPreview(file)));
      expect(outcome ?? 'not RAW').toMatch(/^(?:not RAW|\/9j\/|Error: The RAW file has no preview)/);
    }),
    { numRuns: 400 },
  );
});

it('leaves a picture that only has a RAW extension to be read whole', async () => {
  expect(await readRaw(workspace({ 'a.nef': medium }).at('a.nef'))).toBeUndefined();
});
