import { isCameraDescription } from './camera-descriptions';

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
