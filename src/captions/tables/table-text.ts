/** Spares decoding and encoding the whole of a large table for a change to one row. */

import { decodeText, encodeText, encodingOf } from '../encoding';
import { differenceBetween } from '../splice';

interface DecodedText {
  bytes: Uint8Array;
  encoding?: string;
  text: string;
}

const splitsPair = (text: string, offset: number) => (text.codePointAt(offset - 1) ?? 0) > 0xffff;

/** `decodeText` and `encodeText` for the versions of one file. Bytes are compared, so no stamp is trusted. */
export class TableText {
  private read?: DecodedText;
  /** A dry run's text is never read back, and so must be free to go. */
  private written?: WeakRef<DecodedText>;

  decodeText(bytes: Uint8Array, encoding?: string): string {
    const known = [this.read, this.written?.deref()].find(
      (each) => each && each.encoding === encoding && Buffer.compare(each.bytes, bytes) === 0,
    );
    this.read = { bytes, encoding, text: known?.text ?? decodeText(bytes, encoding) };
    return this.read.text;
  }

  encodeText(text: string, like: Uint8Array | undefined, encoding?: string): Uint8Array {
    const { read } = this;
    const isLike = read && read.bytes === like && encodingOf(like, encoding) === 'utf-8';
    const bytes = (isLike && spliced(read, text)) || encodeText(text, like, encoding);
    this.written = new WeakRef({ bytes, encoding, text });
    return bytes;
  }
}

/** The old UTF-8 around what differs. Undefined where a character could be taken for a byte order mark. */
function spliced({ bytes, text: old }: DecodedText, text: string): Uint8Array | undefined {
  const difference = differenceBetween(old, text);
  if (!difference) return bytes;
  const { growth } = difference;
  let { start, end } = difference;
  if (splitsPair(old, start) || splitsPair(text, start)) start--;
  if (splitsPair(old, end) || splitsPair(text, end + growth)) end++;
  const middle = text.slice(start, end + growth);
  if (start === 0 || middle.startsWith('\uFEFF')) return undefined;
  const after = bytes.length - Buffer.byteLength(old.slice(end));
  const before = after - Buffer.byteLength(old.slice(start, end));
  return Buffer.concat([bytes.subarray(0, before), encodeText(middle, undefined), bytes.subarray(after)]);
}
