import { closeSync, constants, fstatSync, openSync } from 'node:fs';
import { attempt } from '../../captions/attempt';
import type { PhotoFields } from '../../captions/xmp/fields';
import { categoriesIn } from '../../captions/xmp/packet';
import { mergePeople, type PeopleFields, peopleFieldsIn } from '../../captions/xmp/people';
import { mediumOf } from '../../protocol/file-kinds';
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
    // Opening a link to a pipe would otherwise wait for ever.
    const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    try {
      readContainer(bytesOf(descriptor), contents, () => fstatSync(descriptor).size);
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
export function readHeader(path: string, encoding?: string): Header {
  const contents = contentsOf(path);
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
