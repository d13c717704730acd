/** A photo's caption fields, and the descriptions that cameras write into them. */

/** In capitals, any maker's name counts. "My first digital camera" is a person's. */
const BRAND =
  /^(?:[A-Z][A-Z&.-]+ ){0,2}(?:DIGITAL (?:STILL |GAME |VIDEO )?CAMERA|Digital (?:Still )?Camera)$/;

/** Phones note the shooting mode, or several run together, as in `oznorCOBR`. */
const MODE =
  /^(?:_?cuva|smart|burst|(?:oz|r|s)?(?:hdr(?:pl)?|sdr|nor|edf|bsh|btf|btr|bty|cof|dav|fbt|mde|mdn|ptr|ptf|qrf|rbt|rpt|vivi){1,2}(?:[A-Z]{2}){0,3}(?:_\w+)?)$/;

const PHRASES = [
  '(?:(?:OLYMPUS|(?:KONICA )?MINOLTA|SAMSUNG|SANYO|KODAK|GE) )?DIGITAL (?:STILL )?CAMERA',
  '(?:SONY|MINOLTA) DSC',
  'SAMSUNG(?: CSC| CAMERA PICTURES| DIGIMAX \\w+)?',
  '<(?:Digimax|Samsung|KENOX|VLUU) [^>]*>',
  'My beautiful picture',
  'HELLOMOTO',
  'Exif_JPEG_\\w+',
  'Autosave-File vom d-lab.*',
  'LEAD Technologies Inc\\. V[\\d.]+',
  '(?:[A-Z]:)?[\\\\/]?DCIM[\\\\/]\\d{3}\\w+(?:[\\\\/][\\w.]*)?',
  '(?:Created with|Processed with) (?:GIMP|The GIMP|VSCO(?:cam)?(?: with .* preset)?)',
  'Maker:.*,Date:.*,Ver:.*',
  'binary comment',
  'default',
];
const PHRASE = new RegExp(`^(?:${PHRASES.join('|')})$`, 'i');

/** Whether a camera, a scanner or an editor wrote this where its owner wrote nothing. */
export const isCameraDescription = (text: string) => BRAND.test(text) || MODE.test(text) || PHRASE.test(text);

/** The caption fields of a photo, by XMP's names. An absent field differs from an empty one, which overrides. */
export interface PhotoFields {
  subject?: string[];
  /** Paths, with `|`. */
  hierarchical?: string[];
  /** digiKam's paths, with `/`. */
  tagsList?: string[];
  description?: string;
  /** XMP's copy of the EXIF description, which is the one that Immich writes and prefers. */
  imageDescription?: string;
  altText?: string;
}

/**
 * A sidecar's fields, and those inside the picture that it does not replace. Immich writes nothing but
 * `tagsList` and `imageDescription`, so each of these stands for all the fields of its kind.
 */
export function overlaid(embedded: PhotoFields, own: PhotoFields): PhotoFields {
  const { subject, hierarchical, ...others } = embedded;
  const fields = { ...(own.tagsList ? others : embedded), ...own };
  if (own.imageDescription !== undefined && !isCameraDescription(own.imageDescription))
    fields.description = own.description || own.imageDescription;
  return fields;
}
