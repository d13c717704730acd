import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { attempt } from '../../captions/attempt';
import type { PhotoFields } from '../../captions/xmp/fields';
import { categoriesIn } from '../../captions/xmp/packet';
import { mergePeople, type PeopleFields, peopleFieldsIn } from '../../captions/xmp/people';
import { mediumOf } from '../../protocol/file-kinds';
import { OPEN_FOR_READING } from '../files';
import { bytesOf, type Contents } from './containers/bytes';
import { readContainer } from './containers/index';
import { type Embedded, embeddedIn, fieldsIn } from './fields';

export interface Header {
  /** Upright. */
  size?: [width: number, height: number];
  fields?: PhotoFields;
  people?: PeopleFields;
  /** The fields that lack some text because it does not decode. */
  undecoded?: (keyof PhotoFields)[];
}

/** The sounds and clips whose metadata is read, and that ExifTool writes to. */
export const isQuickTime = (file: string) => /\.(?:mp4|m4[abv]|mov|3g[p2])$/i.test(file);

export const mayHoldCaption = (file: string) => mediumOf(file) === 'picture' || isQuickTime(file);

function contentsOf(path: string): Contents {
  const contents: Contents = { xmp: [] };
  attempt(() => {
    const descriptor = openSync(path, OPEN_FOR_READING);
    const readAt = (at: number, length: number) => {
      const buffer = Buffer.allocUnsafe(length);
      return buffer.subarray(0, readSync(descriptor, buffer, 0, length, at));
    };
    try {
      readContainer(bytesOf(readAt), contents, () => fstatSync(descriptor).size);
    } finally {
      closeSync(descriptor);
    }
  });
  return contents;
}

/** Each value of the caption fields inside a media file. Never throws. */
export function readEmbedded(path: string, encoding?: string): Embedded {
  const contents = contentsOf(path);
  const categories = attempt(() => categoriesIn(contents.xmp[0]?.toString() ?? ''));
  return { ...embeddedIn(contents, encoding), categories };
}

/** A picture's size, and the caption inside a media file. Never throws. */
export const readHeader = (path: string, encoding?: string) => headerIn(contentsOf(path), encoding);

/** A camera's file takes under ten. */
const MAX_FETCHED_READS = 32;
const NOT_FETCHED = new Error('That part of the file has not been fetched.');

/**
 * The same from a file that is read asynchronously, unless that takes too many reads. The containers' readers
 * cannot wait, so they start over with each part that they were found to lack.
 */
export async function fetchHeader(
  readAt: (at: number, length: number) => Promise<Buffer>,
  fileBytes: number,
  encoding?: string,
): Promise<Header | undefined> {
  const parts: Buffer[] = [];
  while (parts.length <= MAX_FETCHED_READS) {
    const contents: Contents = { xmp: [] };
    let lacking: [at: number, length: number] | undefined;
    let reads = 0;
    const replay = (at: number, length: number) => {
      if (reads < parts.length) return parts[reads++];
      lacking ??= [at, length];
      throw NOT_FETCHED;
    };
    attempt(() => readContainer(bytesOf(replay), contents, () => fileBytes));
    if (!lacking) return headerIn(contents, encoding);
    parts.push(await readAt(...lacking));
  }
  return undefined;
}

function headerIn(contents: Contents, encoding?: string): Header {
  const { size, isTurned } = contents;
  const { values } = embeddedIn(contents, encoding);
  const fields = fieldsIn(values);
  const undecoded = values
    .filter(({ field, text }) => text === undefined && (field === 'subject' || !fields[field]))
    .map(({ field }) => field);

  const header: Header = {};
  if (size?.every((side) => Number.isInteger(side) && side > 0))
    header.size = isTurned ? [size[1], size[0]] : size;
  if (Object.keys(fields).length > 0) header.fields = fields;
  const people = mergePeople(contents.xmp.map((packet) => attempt(() => peopleFieldsIn(packet.toString()))));
  if (people) header.people = people;
  if (undecoded.length > 0) header.undecoded = undecoded;
  return header;
}
