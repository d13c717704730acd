import { type Contents, nameAt, type ReadBytes } from './bytes';
import { readExif } from './tiff';

const [IPTC, EXIF, XMP] = [1028, 1058, 1060];
const HEADER_BYTES = 26;

/** A PSD or PSB file, whose resources follow its header and its colour table. */
export function readPhotoshop(read: ReadBytes, contents: Contents): void {
  const number = (at: number) => read(at, 4).readUInt32BE(0);
  contents.size = [number(18), number(14)];
  const section = HEADER_BYTES + 4 + number(HEADER_BYTES);
  const end = section + 4 + number(section);
  for (let at = section + 4; at < end && /^\w{4}$/.test(nameAt(read, at)); ) {
    const head = read(at + 4, 3);
    // A resource's name is a counted string. It and the body are each padded to an even length.
    const start = at + 10 + ((head.readUInt8(2) + 2) & ~1);
    const [id, length] = [head.readUInt16BE(0), number(start - 4)];
    if (id === IPTC) contents.iptc = read(start, length);
    if (id === EXIF) readExif(read, start, contents);
    if (id === XMP) contents.xmp.push(read(start, length));
    at = start + length + (length % 2);
  }
}
