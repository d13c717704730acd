import { isDeepStrictEqual } from 'node:util';
import type { Caption } from '../caption';
import type { CaptionEdit, Edited, Format, PhotoFields } from '../format';
import { withinLimits } from '../limits';
import { captionOfFields } from './keywords';
import { fieldsOf, KEYWORD_FIELDS } from './packet';
import { cursor, mentions } from './places';
import { fieldsOfPaths, reviseFields } from './revise-fields';
import { pathsOf } from './revise-paths';
import { BLANK_SIDECAR, packetOf, writeFields } from './write';

export { embeddedFields } from './packet';
export { changesWithParents } from './revise-paths';
export { captionOfFields };

const isBlank = (text: string) => text.trim() === '';

function editSidecar(text: string, edits: CaptionEdit[], embedded: PhotoFields = {}): string {
  const sidecar = isBlank(text) ? BLANK_SIDECAR : text;
  const own = fieldsOf(packetOf(sidecar));
  const revised = reviseFields({ ...embedded, ...own }, edits);
  if (Object.keys(revised).length === 0) return text;
  for (const field of KEYWORD_FIELDS) {
    if (isBlank(text)) revised[field] ??= embedded[field];
    if (isDeepStrictEqual(revised[field], own[field])) delete revised[field];
  }
  return writeFields(sidecar, revised);
}

function captionIn(text: string, embedded: PhotoFields | undefined): Caption {
  return withinLimits(captionOfFields({ ...embedded, ...(!isBlank(text) && fieldsOf(packetOf(text))) }));
}

export const xmpFormat: Format = {
  kind: 'xmp',
  /** Lightroom's masks and brush strokes can take megabytes. */
  maxBytes: 32 * 1024 * 1024,

  read(text, embedded) {
    const isOtherKind = !isBlank(text) && !/xmpmeta|xapmeta|xpacket|RDF/.test(text);
    return isOtherKind ? undefined : { rows: [{ name: '', caption: captionIn(text, embedded) }] };
  },

  edit(text, edits, { embedded }) {
    const result: Edited = { text: text || BLANK_SIDECAR, changed: new Map(), refused: new Map() };
    try {
      const edited = editSidecar(text, edits.get('') ?? [], embedded);
      if (edited === text) return result;
      result.changed.set('', captionIn(edited, embedded));
      result.text = edited;
    } catch (error) {
      result.refused.set('', (error as Error).message);
    }
    return result;
  },

  cursor,
  mentions,
};

/** A whole sidecar. The sentences become the lines of its description. */
export function newXmp(caption: Caption): string {
  const fields = fieldsOfPaths(pathsOf(caption));
  if (caption.sentences.length > 0) fields.description = caption.sentences.join('\n');
  return writeFields(BLANK_SIDECAR, fields);
}
