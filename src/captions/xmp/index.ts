import { isDeepStrictEqual } from 'node:util';
import { MEDIA_EXTENSIONS } from '../../protocol/file-kinds';
import type { Caption } from '../caption';
import { type CaptionEdit, type EditContext, editOnlyCaption, type Format } from '../format';
import { withinLimits } from '../limits';
import { overlaid, type PhotoFields } from './fields';
import { captionOfFields } from './keywords';
import { fieldsOf, KEYWORD_FIELDS } from './packet';
import { cursor, mentions } from './places';
import { addForImmich, fieldsOfPaths, pathsOf, reviseFields } from './revise-fields';
import { BLANK_SIDECAR, packetOf, writeFields } from './write';

export { captionOfFields };

const isBlank = (text: string) => text.trim() === '';

export const sidecarFields = (text: string): PhotoFields => (isBlank(text) ? {} : fieldsOf(packetOf(text)));

/** As in `photo.jpg.xmp`, the name that digiKam, darktable and Immich use. */
const isNamedInFull = (path: string) =>
  MEDIA_EXTENSIONS.has(/\.\w+(?=\.xmp$)/.exec(path.toLowerCase())?.[0] ?? '');

function editSidecar(text: string, edits: CaptionEdit[], { embedded = {}, path = '' }: EditContext): string {
  const own = sidecarFields(text);
  const revised = reviseFields(overlaid(embedded, own), edits);
  if (Object.keys(revised).length === 0) return text;
  // Some programs read nothing inside a picture that has a sidecar.
  const fields = isBlank(text) ? { ...embedded, ...revised } : revised;
  if (isNamedInFull(path)) addForImmich(fields, own);
  for (const field of KEYWORD_FIELDS) if (isDeepStrictEqual(fields[field], own[field])) delete fields[field];
  return writeFields(isBlank(text) ? BLANK_SIDECAR : text, fields);
}

function captionIn(text: string, embedded: PhotoFields = {}): Caption {
  return withinLimits(captionOfFields(overlaid(embedded, sidecarFields(text))));
}

export const xmpFormat: Format = {
  kind: 'xmp',
  /** Lightroom's masks and brush strokes can take megabytes. */
  maxBytes: 32 * 1024 * 1024,

  read(text, embedded) {
    const isOtherKind = !isBlank(text) && !/xmpmeta|xapmeta|xpacket|RDF/.test(text);
    return isOtherKind ? undefined : { rows: [{ name: '', caption: captionIn(text, embedded) }] };
  },

  edit: (text, edits, context) =>
    editOnlyCaption(text || BLANK_SIDECAR, () => {
      const edited = editSidecar(text, edits.get('') ?? [], context);
      return edited === text ? undefined : { text: edited, caption: captionIn(edited, context.embedded) };
    }),

  cursor,
  mentions,
};

/** A whole sidecar. The sentences become the lines of its description. */
export function newXmp(caption: Caption): string {
  const fields = fieldsOfPaths(pathsOf(caption));
  if (caption.sentences.length > 0) fields.description = caption.sentences.join('\n');
  return writeFields(BLANK_SIDECAR, fields);
}
