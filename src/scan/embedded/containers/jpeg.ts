import { type Contents, nameAt, type ReadBytes } from './bytes';
import { readExif } from './tiff';

const [FILL, APP1, APP13, START_OF_SCAN] = [0xff, 0xe1, 0xed, 0xda];
const FRAME_MARKERS = new Set([0xc0, 0xc1, 0xc2, 0xc3, 0xc5, 0xc6, 0xc7, 0xc9, 0xca, 0xcb, 0xcd, 0xce, 0xcf]);
const XMP = 'http://ns.adobe.com/xap/1.0/\0';
const PHOTOSHOP = 'Photoshop 3.0\0';
/** Decoders read past a few stray bytes between segments. More than this is damage. */
const MAX_STRAY_BYTES = 4096;
/** Of 64 KB each. */
const MAX_RESOURCE_SEGMENTS = 128;

export function readJpeg(read: ReadBytes, contents: Contents): void {
  const resources: Buffer[] = [];
  for (let at = 2, stray = 0; stray < MAX_STRAY_BYTES; ) {
    const head = read(at, 9);
    const marker = head[1];
    if (marker === undefined) return;
    if (head[0] !== FILL || marker === FILL || marker === 0) {
      [at, stray] = [at + 1, stray + 1];
      continue;
    }
    if (marker === START_OF_SCAN) return;
    const [body, end] = [at + 4, at + 2 + head.readUInt16BE(2)];
    const after = (name: string) =>
      nameAt(read, body, name.length) === name
        ? read(body + name.length, end - body - name.length)
        : undefined;
    if (FRAME_MARKERS.has(marker)) contents.size ??= [head.readUInt16BE(7), head.readUInt16BE(5)];
    else if (marker === APP1 && nameAt(read, body) === 'Exif')
      contents.isTurned ??= readExif(read, body, contents);
    else if (marker === APP1) {
      const xmp = after(XMP);
      if (xmp) contents.xmp.push(xmp);
    } else if (marker === APP13) {
      // Resources longer than a segment go on in the next.
      const part = after(PHOTOSHOP);
      if (part && resources.push(part) <= MAX_RESOURCE_SEGMENTS) contents.iptc = Buffer.concat(resources);
    }
    at = end;
  }
}
