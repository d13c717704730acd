/** What a file's name says of it, before any other file is looked at. */

import { splitLanguage } from '../../captions/language';
import { isCaptionName } from '../../captions/text/other-text';
import {
  EXTENSIONS,
  HEIC_EXTENSIONS,
  MEDIA_EXTENSIONS,
  PICTURE_EXTENSIONS,
  RAW_EXTENSIONS,
  SIDECAR_EXTENSIONS,
  TABLE_EXTENSIONS,
  UNDECODED_EXTENSIONS,
} from '../../protocol/file-kinds';

/** OneTrainer's masks and conditioning pictures. */
const TRAINING_MASK = /-(?:mask|cond)label[^/]*\.png$/i;
/** What Google Takeout adds to the name of a retouched copy, in the account's language. */
const EDITED =
  /-(?:edited|bearbeitet|modifié|modificato|editado|ha editado|editat|bewerkt|edytowane|redigerad|redigert|redigeret|muokattu|upraveno|измененный|編集済み|已修改|수정됨)(?=(?:\(\d+\))?$)/i;
/** icloudpd saves the clip of `IMG_0001.HEIC` as `IMG_0001_HEVC.MOV`. */
const LIVE_CLIP = /_HEVC$/i;
/** darktable keeps the further versions of `a.nef` in `a_01.nef.xmp` and on. */
const VERSION = /^(.+)_(?:0[1-9]|[1-9]\d\d?)(\.[^.]+)\.xmp$/i;
/** Beside a language's two letters, what players and downloaders put in the names of subtitles. */
const TRACK =
  /^\.(?:forced|default|sdh|cc|auto|[a-z]{2}-orig|eng|deu|ger|fra|fre|spa|ita|por|nld|dut|swe|dan|nor|fin|pol|ces|cze|tur|rus|ukr|ara|heb|hin|jpn|kor|zho|chi|english|german|french|spanish)$/;
const NOT_ASCII = /[^ -~]/;

function extensionStart(name: string): number {
  const dot = name.lastIndexOf('.');
  return dot > name.lastIndexOf('/') + 1 ? dot : name.length;
}
export const stemOf = (name: string) => name.slice(0, extensionStart(name));
export const extensionOf = (name: string) => name.slice(extensionStart(name)).toLowerCase();
export const foldName = (name: string) => (NOT_ASCII.test(name) ? name.normalize() : name).toLowerCase();

export const isMedia = (name: string) => MEDIA_EXTENSIONS.has(extensionOf(name)) && !TRAINING_MASK.test(name);
export const isSidecarFile = (name: string) => SIDECAR_EXTENSIONS.includes(extensionOf(name));
export const isSidecar = (name: string) => isSidecarFile(name) && isCaptionName(name);
export const isSubtitles = (name: string) => EXTENSIONS.subtitles.includes(extensionOf(name));
export const isCaptionFile = (name: string) =>
  isSidecarFile(name) || isSubtitles(name) || TABLE_EXTENSIONS.includes(extensionOf(name));
export const isTableName = (name: string) =>
  [...TABLE_EXTENSIONS, ...EXTENSIONS.json].includes(extensionOf(name));
/** Trainers do not read these, so their owners keep photo archives. */
export const isCameraFormat = (name: string) => isRaw(name) || HEIC_EXTENSIONS.has(extensionOf(name));

/** Repositories are full of icons, so a drawing is an item only if something captions or shows it. */
export const isDrawing = (name: string) => extensionOf(name) === '.svg';

/** A painter's working file, such as a PSD, or another picture that we cannot look at. */
export const isWorkingFile = (name: string) => UNDECODED_EXTENSIONS.has(extensionOf(name));

export const isRaw = (name: string) => RAW_EXTENSIONS.has(extensionOf(name));
export const isDeveloped = (name: string) =>
  /\.(jpe?g|jpe)$/i.test(name) || HEIC_EXTENSIONS.has(extensionOf(name));
export const isPicture = (name: string) => PICTURE_EXTENSIONS.has(extensionOf(name));

/** What `a.jpg`, `A.png`, `a.txt` and `a.jpg.txt` share. */
export function baseNameOf(name: string): string {
  let stem = stemOf(name);
  while (MEDIA_EXTENSIONS.has(extensionOf(stem))) stem = stemOf(stem);
  return foldName(stem);
}

/** What those also share with `a.de.txt`, `a.en.forced.srt`, `a-edited.jpg` and `a_HEVC.mov`. */
export function familyOf(name: string): string {
  let stem = stemOf(name);
  while (stem.includes('.') && (MEDIA_EXTENSIONS.has(extensionOf(stem)) || endsInTrack(stem)))
    stem = stemOf(stem);
  return foldName(stem).replace(EDITED, '').replace(LIVE_CLIP, '');
}

/** The name of the picture that this one is a retouched copy of, or else its own. */
export const uneditedName = (name: string) =>
  stemOf(name).normalize().replace(EDITED, '') + extensionOf(name);

/** The stem of the photo that a camera would have made along with this file. */
export const shotStemOf = (name: string) =>
  extensionOf(name) === '.mov' ? stemOf(name).replace(LIVE_CLIP, '') : stemOf(name);

/** The picture that a sidecar would be a darktable version of, going by its name. */
export function originalOfVersion(sidecar: string): string | undefined {
  const parts = extensionOf(sidecar) === '.xmp' ? VERSION.exec(sidecar) : null;
  return parts ? parts[1] + parts[2] : undefined;
}

export const endsInTrack = (stem: string) =>
  splitLanguage(stem).language !== undefined || TRACK.test(extensionOf(stem));

/** The language in a sidecar's name, unless that is part of its item's name, as with `photo.de.jpg`. */
export function languageOfSidecar(sidecar: string, item = ''): string | undefined {
  const stem = stemOf(sidecar);
  const { language } = splitLanguage(stem);
  if (!language || !EXTENSIONS.text.includes(extensionOf(sidecar))) return undefined;
  return foldName(stem) === foldName(stemOf(item)) ? undefined : language;
}

/** A path, and those that its item is likely to have if it is a sidecar. */
export function namesBeside(path: string): string[] {
  if (!isSidecarFile(path)) return [path];
  const stems = new Set([stemOf(path), splitLanguage(stemOf(path)).stem]);
  return [
    path,
    ...[...stems].flatMap((stem) => ['', ...MEDIA_EXTENSIONS].map((extension) => stem + extension)),
  ];
}
