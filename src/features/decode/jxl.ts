import { readFileSync } from 'node:fs';
import type { BitmapFormat } from './bitmap';
import type { Size } from './index';
import { checkMegapixels } from './limits';

/** The decoder holds 20 bytes a pixel and more, in the 2 GB that its WebAssembly can address. */
const MAX_MEGAPIXELS = 64;

/** Width to height, for the ratios that a header names by number. */
const RATIOS = [1, 12 / 10, 4 / 3, 3 / 2, 16 / 9, 5 / 4, 2];
const LENGTH_BITS = [9, 13, 18, 30];

/** Where the picture's data starts: at once, or in a container's first `jxlc` or `jxlp` box. */
function codestreamStart(file: Buffer): number {
  if (file[0] === 0xff) return 0;
  for (let at = 0; ; ) {
    const short = file.readUInt32BE(at);
    const [type, header] = [file.toString('latin1', at + 4, at + 8), short === 1 ? 16 : 8];
    if (type === 'jxlc' || type === 'jxlp') return at + header + (type === 'jxlp' ? 4 : 0);
    at += Math.max(header, short === 1 ? Number(file.readBigUInt64BE(at + 8)) : short);
  }
}

/** The upright size, from the `SizeHeader` and `ImageMetadata` of ISO/IEC 18181-1. */
function sizeOf(file: Buffer): Size {
  let at = 8 * (codestreamStart(file) + 2);
  function bits(count: number): number {
    let value = 0;
    for (let bit = 0; bit < count; bit++, at++)
      value |= ((file.readUInt8(Math.floor(at / 8)) >> (at % 8)) & 1) << bit;
    return value;
  }
  const isSmall = bits(1);
  const length = () => (isSmall ? 8 * (bits(5) + 1) : bits(LENGTH_BITS[bits(2)]) + 1);
  const height = length();
  const ratio = bits(3);
  const width = ratio ? Math.floor(height * RATIOS[ratio - 1]) : length();
  const isSideways = !bits(1) && bits(1) && bits(3) >= 4;
  return isSideways ? { width: height, height: width } : { width, height };
}

async function decode(file: Buffer): Promise<Uint8Array> {
  const { default: decodeJxl, init } = await import('@jsquash/jxl/decode.js');
  const wasmBinary = readFileSync(require.resolve('@jsquash/jxl/codec/dec/jxl_dec.wasm'));
  // An instance never gives memory back, and is of no more use once it has aborted. So each picture has its own.
  await init({ wasmBinary, printErr: () => {} });
  const { data } = await decodeJxl(new Uint8Array(file).buffer);
  return new Uint8Array(data.buffer, data.byteOffset, data.length);
}

export const jxl: BitmapFormat = {
  name: 'JPEG XL',
  opening: /^(?:\xff\n|\0\0\0\fJXL )/,
  open(file, use) {
    const size = sizeOf(file);
    checkMegapixels(size, MAX_MEGAPIXELS);
    return use({ ...size, rgba: () => decode(file) });
  },
};
