import type { Medium } from './media';

const extensions = (names: string): ReadonlySet<string> =>
  new Set(names.split(' ').map((name) => `.${name}`));

export const RAW_EXTENSIONS = extensions(
  '3fr arw cr2 cr3 crw dcr dng erf fff iiq kdc mef mos mrw nef nrw orf pef raf rw2 rwl sr2 srf srw x3f',
);

export const HEIC_EXTENSIONS = extensions('heic heif hif');

export const PICTURE_EXTENSIONS: ReadonlySet<string> = new Set([
  ...extensions('jpg jpeg jpe jfif png webp gif tif tiff avif bmp svg'),
  ...HEIC_EXTENSIONS,
  ...RAW_EXTENSIONS,
]);

const SOUND_EXTENSIONS = extensions('wav wave mp3 flac ogg oga opus m4a aac aif aiff');
const CLIP_EXTENSIONS = extensions('mp4 m4v webm mov mkv avi');
export const DOCUMENT_EXTENSIONS = extensions('md markdown mdx txt');

export const MEDIA_EXTENSIONS: ReadonlySet<string> = new Set([
  ...PICTURE_EXTENSIONS,
  ...SOUND_EXTENSIONS,
  ...CLIP_EXTENSIONS,
]);

/** Of an item, by its name. */
export function mediumOf(file: string): Medium {
  const extension = file.slice(file.lastIndexOf('.')).toLowerCase();
  if (SOUND_EXTENSIONS.has(extension)) return 'sound';
  if (CLIP_EXTENSIONS.has(extension)) return 'clip';
  return DOCUMENT_EXTENSIONS.has(extension) ? 'document' : 'picture';
}
