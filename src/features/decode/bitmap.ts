import { jxl } from './jxl';

/** A picture in a format that sharp lacks. Its size is known before any pixel is decoded. */
export interface Bitmap {
  width: number;
  height: number;
  /** Upright, with four bytes a pixel. */
  rgba(): Promise<Uint8Array>;
}

export interface BitmapFormat {
  name: string;
  /** Tested on the file's first bytes, as Latin-1. */
  opening: RegExp;
  open<T>(file: Buffer, use: (bitmap: Bitmap) => Promise<T>): Promise<T>;
}

const bmp: BitmapFormat = {
  name: 'BMP',
  opening: /^BM.{13}\0\0\0/s,
  open(file, use) {
    // OS/2's header, of 12 bytes, has its size elsewhere.
    if (file[14] < 40) throw new Error('Unsupported header');
    const rgba = async () => {
      const { decode } = await import('bmp-ts');
      const { data } = decode(file, { toRGBA: true, maxResolutionInMP: Number.POSITIVE_INFINITY });
      // A fourth byte that is zero throughout is padding.
      let alpha = 3;
      while (alpha < data.length && data[alpha] === 0) alpha += 4;
      if (alpha >= data.length) for (let at = 3; at < data.length; at += 4) data[at] = 255;
      return data;
    };
    return use({ width: file.readInt32LE(18), height: Math.abs(file.readInt32LE(22)), rgba });
  },
};

/** libheif fills in the tiles that a file has lost, and reports nothing. */
function isCutShort(file: Buffer): boolean {
  for (let at = 0; at + 16 <= file.length; ) {
    const short = file.readUInt32BE(at);
    const size = short === 1 ? Number(file.readBigUInt64BE(at + 8)) : short;
    if (file.toString('latin1', at + 4, at + 8) === 'mdat') return at + size > file.length;
    if (size < 8) break;
    at += size;
  }
  return false;
}

const heic: BitmapFormat = {
  name: 'HEIC',
  opening: /^.{4}ftyp(?:.{4})*?he(?:i[cxms]|v[cx])/s,
  async open(file, use) {
    if (isCutShort(file)) throw new Error('Cut short');
    const { default: libheif } = await import('libheif-js/wasm-bundle.js');
    const reader = new libheif.HeifDecoder();
    const images = reader.decode(file);
    try {
      const image = images.find((each) => each.is_primary());
      if (!image) throw new Error('No primary image');
      const [width, height] = [image.get_width(), image.get_height()];
      const rgba = async () => {
        const data = new Uint8Array(width * height * 4);
        if (!(await new Promise((done) => image.display({ data }, done)))) throw new Error('No pixels');
        return data;
      };
      return await use({ width, height, rgba });
    } finally {
      // WebAssembly's memory is not collected.
      for (const image of images) image.free();
      libheif.heif_context_free(reader.decoder);
    }
  },
};

export function bitmapFormatOf(file: Buffer): BitmapFormat | undefined {
  const head = file.toString('latin1', 0, 64);
  return [bmp, heic, jxl].find(({ opening }) => opening.test(head));
}
