import type { Medium } from './media';

const extensions = (names: string): ReadonlySet<string> =>
  new Set(names.split(' ').map((name) => `.${name}`));

export const RAW_EXTENSIONS = extensions(
  '3fr arw cr2 cr3 crw dcr dcs dng drf erf fff gpr iiq k25 kdc mdc mef mos mrw nef nrw orf pef raf rw2 rwl sr2 srf srw x3f',
);

/** Ends the content key of a RAW file that was told by its preview, and not by all its bytes. */
export const PREVIEW_MARK = '~';
export const isPreviewKey = (content: string) => content.endsWith(PREVIEW_MARK);

export const HEIC_EXTENSIONS = extensions('heic heif hif');

/** Painters' working files and rarer formats. They cannot be looked at, but their captions are read and edited. */
export const UNDECODED_EXTENSIONS = extensions(
  'psd psb xcf kra ora clip procreate afphoto afdesign exr hdr tga dds jp2 j2k jpf jpx jxr qoi pcx pbm pgm ppm pnm',
);

export const PICTURE_EXTENSIONS: ReadonlySet<string> = new Set([
  ...extensions('jpg jpeg jpe jfif png webp gif tif tiff avif jxl bmp svg'),
  ...UNDECODED_EXTENSIONS,
  ...HEIC_EXTENSIONS,
  ...RAW_EXTENSIONS,
]);

const SOUND_EXTENSIONS = extensions('wav wave mp3 flac ogg oga opus m4a aac aif aiff m4b mka wma caf amr');
const CLIP_EXTENSIONS = extensions('mp4 m4v webm mov mkv avi mpg mpeg m2ts wmv flv 3gp 3g2 ogv mxf');

export const MEDIA_EXTENSIONS: ReadonlySet<string> = new Set([
  ...PICTURE_EXTENSIONS,
  ...SOUND_EXTENSIONS,
  ...CLIP_EXTENSIONS,
]);

/** The formats that captions are read from, by the extensions of their files. */
export const EXTENSIONS = {
  /** In order of preference. */
  text: ['.txt', '.caption', '.tags'],
  xmp: ['.xmp'],
  /** A sidecar or a table. */
  json: ['.json'],
  jsonLines: ['.jsonl', '.ndjson'],
  csv: ['.csv'],
  tsv: ['.tsv', '.token'],
  markdown: ['.md', '.markdown', '.mdx'],
  html: ['.html', '.htm'],
  subtitles: ['.srt', '.vtt'],
};

export const JSON_EXTENSIONS = [...EXTENSIONS.json, ...EXTENSIONS.jsonLines];
export const SIDECAR_EXTENSIONS = [...EXTENSIONS.text, ...EXTENSIONS.json, ...EXTENSIONS.xmp];
/** Those that only a table has. A `.json` or `.txt` file may be one too. */
export const TABLE_EXTENSIONS = [...EXTENSIONS.jsonLines, ...EXTENSIONS.csv, ...EXTENSIONS.tsv];
/** The documents that can show pictures. */
export const MARKUP_EXTENSIONS = [...EXTENSIONS.markdown, ...EXTENSIONS.html];
/** The documents that can be items. */
export const DOCUMENT_EXTENSIONS: ReadonlySet<string> = new Set([...EXTENSIONS.markdown, '.txt']);

const extensionIn = (path: string) => path.slice(path.lastIndexOf('.')).toLowerCase();
export const hasExtension = (path: string, among: string[]) => among.includes(extensionIn(path));

/** Of an item, by its name. */
export function mediumOf(file: string): Medium {
  const extension = extensionIn(file);
  if (SOUND_EXTENSIONS.has(extension)) return 'sound';
  if (CLIP_EXTENSIONS.has(extension)) return 'clip';
  return DOCUMENT_EXTENSIONS.has(extension) ? 'document' : 'picture';
}

export const isVisual = (file: string) => ['picture', 'clip'].includes(mediumOf(file));
