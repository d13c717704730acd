import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defaultOptions } from '@jsquash/jxl/meta.js';
import fc from 'fast-check';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { decodePixels, decodeWithAlpha, pictureSize } from '../../../src/features/decode/index';
import { pictureExtractor } from '../../../src/features/picture/index';

let encoder;
beforeAll(async () => {
  const { default: start } = await import('@jsquash/jxl/codec/enc/jxl_enc.js');
  encoder = await start({ wasmBinary: readFileSync('node_modules/@jsquash/jxl/codec/enc/jxl_enc.wasm') });
});

/** Red on the left and blue on the right. */
function halves(width, height, alpha = 255) {
  const pixels = Array.from({ length: width * height }, (_, at) =>
    at % width < width / 2 ? [255, 0, 0, alpha] : [0, 0, 255, alpha],
  );
  const options = { ...defaultOptions, effort: 1, quality: 95 };
  return Buffer.from(encoder.encode(new Uint8Array(pixels.flat()), width, height, options));
}

function box(type, content) {
  const header = Buffer.from(`    ${type}`);
  header.writeUInt32BE(8 + content.length);
  return Buffer.concat([header, content]);
}

const contained = (codestream) =>
  Buffer.concat([
    box('JXL ', Buffer.from('\r\n\x87\n', 'latin1')),
    box('ftyp', Buffer.from('jxl \0\0\0\0jxl ')),
    box('xml ', Buffer.from('<x/>')),
    box('jxlc', codestream),
  ]);

it('decodes JPEG XL, bare or in its container', async () => {
  for (const file of [halves(96, 64), contained(halves(96, 64))]) {
    const pixels = await decodePixels(file, { width: 2, height: 1 });
    expect([...pixels].map((value) => value > 127)).toEqual([true, false, false, false, false, true]);
  }
  const [, , , alpha] = await decodeWithAlpha(halves(16, 16, 100), { width: 1, height: 1 });
  expect(Math.abs(alpha - 100)).toBeLessThan(5);
});

it('tells the size of any JPEG XL picture from its header', async () => {
  const side = fc.oneof(fc.integer({ min: 1, max: 70 }), fc.constantFrom(8, 24, 32, 48, 64, 600));
  await fc.assert(
    fc.asyncProperty(side, side, async (width, height) => {
      expect(await pictureSize(halves(width, height))).toEqual({ width, height });
    }),
    { seed: 1, numRuns: 25 },
  );
});

it('names a JPEG XL file that is cut short or too large, and decodes the next', async () => {
  const [file, size] = [halves(96, 64), { width: 1, height: 1 }];
  for (const cut of [file.subarray(0, 3), file.subarray(0, 40), contained(file).subarray(0, 30)])
    await expect(decodePixels(cut, size)).rejects.toThrow('JPEG XL file is damaged');
  // A square whose side takes 18 bits, all set.
  const huge = Buffer.from([0xff, 0x0a, 0b11111100, 0xff, 0b00111111, 0b00000001]);
  await expect(decodePixels(huge, size)).rejects.toThrow('more than 64 megapixels');
  expect(await decodePixels(file, size)).toHaveLength(3);
});

it('says that a PSD cannot be decoded, and not that it is damaged', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'captionwalk-psd-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'a.PSD'), '8BPS');
  await expect(pictureExtractor.describe(join(folder, 'a.PSD'), {})).rejects.toThrow(
    'A .psd picture cannot be decoded, though its caption is read',
  );
});
