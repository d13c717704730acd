import { mediumOf } from '../../collection/file-names';
import { type Exported, withOneDescription } from './exported';

const HEADING = '# Run this in the folder of the pictures: exiftool -@ FILE\n';
/** Of sounds and clips, ExifTool writes only to QuickTime's kin. */
const QUICKTIME = /\.(?:mp4|m4[av]|mov)$/i;
const LINE_BREAK = /[\r\n]/;

/** With `-E`, ExifTool reads HTML's character references, which keeps each value on its line. */
const escaped = (value: string) => value.replace(/[&\r\n]|^\s/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Assigning to a list replaces it, and assigning nothing removes it. */
const assign = (tag: string, values: string[]) =>
  (values.length > 0 ? values : ['']).map((value) => `-${tag}=${escaped(value)}`);

/** `./` keeps a name from reading as an option or a comment. */
function fileLine(file: string): string {
  if (!LINE_BREAK.test(file)) return `./${file}`;
  return `#[CSTR]./${file.replaceAll('\\', '\\\\').replaceAll('\n', '\\n').replaceAll('\r', '\\r')}`;
}

const takesXmp = (file: string) =>
  QUICKTIME.test(file) || (mediumOf(file) === 'picture' && !/\.svg$/i.test(file));

export function whyNotEmbedded({ file }: Exported): string | undefined {
  if (/\.bmp$/i.test(file)) return 'A BMP file cannot hold keywords.';
  if (!takesXmp(file)) return 'ExifTool cannot write keywords into this kind of file.';
  // ExifTool leaves a backslash before these signs in an escaped line.
  if (LINE_BREAK.test(file) && /[$@]/.test(file)) return 'An argument file cannot spell this name.';
  return undefined;
}

function commandFor({ file, companions = [], keywords, paths = [], sentences }: Exported): string {
  const hierarchy = paths.some(Boolean) ? keywords.map((keyword, index) => paths[index] ?? keyword) : [];
  return [
    ...['-charset', 'filename=utf8', '-E'],
    ...assign('XMP-dc:Subject', [...new Set(keywords)]),
    ...assign('XMP-lr:HierarchicalSubject', hierarchy),
    // Older copies of the list would bring removed keywords back.
    ...assign(
      'XMP-digiKam:TagsList',
      hierarchy.map((path) => path.replaceAll('|', '/')),
    ),
    ...assign('IPTC:Keywords', []),
    ...(sentences.length > 0 ? assign('XMP-dc:Description', [sentences.join(' ')]) : []),
    ...[file, ...companions.filter(takesXmp)].map(fileLine),
    '',
  ].join('\n');
}

export const toArguments = (items: Exported[]) =>
  HEADING + items.map(withOneDescription).map(commandFor).join('-execute\n');
