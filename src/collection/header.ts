import { closeSync, fstatSync, openSync } from 'node:fs';
import type { PhotoFields } from '../captions/format';
import { embeddedFields } from '../captions/xmp';
import { bytesOf, type Contents, readContainer } from './containers';
import { iptcFields } from './iptc';

export interface Header {
  /** Upright. */
  size?: [width: number, height: number];
  fields?: PhotoFields;
}

/** Damage costs only the part that it is in. Decoding the picture is what reports a bad file. */
function attempt<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}

function readContents(path: string, contents: Contents): void {
  const descriptor = openSync(path, 'r');
  try {
    readContainer(bytesOf(descriptor), contents, () => fstatSync(descriptor).size);
  } finally {
    closeSync(descriptor);
  }
}

/** A picture's size, and the caption inside it: each field from XMP, or else from IPTC. Never throws. */
export function readHeader(path: string): Header {
  const contents: Contents = { xmp: [] };
  attempt(() => readContents(path, contents));
  const { size, isTurned, xmp, iptc } = contents;
  let fields: PhotoFields = {};
  for (const packet of xmp) fields = { ...attempt(() => embeddedFields(packet.toString())), ...fields };
  if (iptc && !(fields.subject && fields.description))
    fields = { ...attempt(() => iptcFields(iptc)), ...fields };

  const header: Header = {};
  if (size?.every((side) => Number.isInteger(side) && side > 0))
    header.size = isTurned ? [size[1], size[0]] : size;
  if (Object.keys(fields).length > 0) header.fields = fields;
  return header;
}
