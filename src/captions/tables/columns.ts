import { MEDIA_EXTENSIONS } from '../../protocol/file-kinds';

/** `text` is read like a text sidecar. `words` are keywords with spaces between them, as boorus give them. */
export type Meaning = 'keywords' | 'words' | 'text' | 'sentence';

const MEANINGS: [Meaning, RegExp][] = [
  ['words', /^tagstring(?:general|character|copyright|artist|meta)?$/],
  [
    'keywords',
    /^(?:image|photo|wd|wd14|booru)?(?:tags?|taglist|keywords?)$|^(?:schlagwörter|stichwörter|schlüsselwörter|motsclés|etiquetas|palabrasclave|タグ|キーワード|标签|关键词|теги|ключевыеслова)$/,
  ],
  [
    'text',
    /^(?:image|photo|short|long|edit)?(?:text|captions?|prompt|description)(?:\d|en)?$|^(?:alt|alttext|editinstruction|beschreibung|bildunterschrift|légende|descripción|キャプション|説明|描述|описание)$/,
  ],
  ['sentence', /^(?:sentences?|transcript(?:ion)?)$/],
];

/** The surest first. */
const NAME_COLUMNS = [
  /^filename$/,
  /^(?:source)?file(?:path)?$|^(?:image|img|photo|picture|audio|sound|video|clip|media)(?:file|filename|filepath|path|name)$/,
  /^(?:path|image|img|photo|picture|audio|video|datei|dateiname|fichier|archivo|ファイル名|文件名|файл)$/,
  /^(?:image|img|photo)id$|filename$/,
];

/** Where a row names several pictures: the one to be learned, the trainer's inputs, and what may be either. */
export type PictureRole = 'target' | 'control' | 'original';

const FILE_WORDS = String.raw`(?:image|img|picture|video|audio|frame|map|file|name|path|s|\d)*`;

const ROLES = (
  [
    ['target', 'target|tgt|edited|output|after|groundtruth|gt'],
    ['control', String.raw`\w*(?:control|controlnet|mask|conditioning)|cond|condition|kontext|hint|guide`],
    [
      'control',
      'source|src|input|before|edit|context|ref|reference|vace|vacereference|depth|canny|pose|seg|segmentation',
    ],
    ['original', 'original|orig'],
  ] as const
).map(([role, words]) => ({ role, pattern: new RegExp(`^${FILE_WORDS}(?:${words})${FILE_WORDS}$`) }));

/** No real header is longer, and the patterns above take long to fail on one that is. */
const MAX_HEADER_LENGTH = 60;

const MEDIA_NAME = new RegExp(
  String.raw`^[^\t\r\n;|]+\.(?:${[...MEDIA_EXTENSIONS].join('|').replaceAll('.', '')})(?:#\d+)?$`,
  'i',
);

export const plainHeader = (header: string) =>
  header
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

export function meaningOf(header: string): Meaning | undefined {
  const key = plainHeader(header);
  return MEANINGS.find(([, pattern]) => pattern.test(key))?.[0];
}

/** Lower for a header that more surely stands over file names, and infinite for any other. */
export function nameRank(header: string): number {
  const key = plainHeader(header);
  const rank = NAME_COLUMNS.findIndex((pattern) => pattern.test(key));
  return rank < 0 ? Infinity : rank;
}

export function isMediaName(value: string): boolean {
  return MEDIA_NAME.test(value) && !value.includes('://');
}

/** Of columns with these ranks, the one with the names. Values that look like file names outweigh a header. */
export function nameColumn(ranks: number[], holdsNames: (column: number) => boolean): number | undefined {
  const surest = ranks.indexOf(0);
  if (surest >= 0) return surest;
  const scores = ranks.map((rank, column) =>
    holdsNames(column) ? Math.min(rank, NAME_COLUMNS.length) - NAME_COLUMNS.length - 1 : rank,
  );
  const best = Math.min(...scores);
  return best < Infinity ? scores.indexOf(best) : undefined;
}

export function roleOf(header: string): PictureRole | undefined {
  const key = plainHeader(header);
  return key.length > MAX_HEADER_LENGTH ? undefined : ROLES.find(({ pattern }) => pattern.test(key))?.role;
}

/** What a header says of the files that its column may name. */
export interface Heading {
  rank: number;
  role?: PictureRole;
}

export const headingOf = (header: string): Heading => ({ rank: nameRank(header), role: roleOf(header) });

/** The column of the files that the captions are of, and those of the control pictures that go with them. */
export function fileColumns(
  headings: Heading[],
  holdsNames: (column: number) => boolean,
): { names: number; controls: number[] } | undefined {
  const ranks = headings.map(({ rank }) => rank);
  const usual = nameColumn(ranks, holdsNames);
  if (usual === undefined) return undefined;
  if (!headings.some(({ role }) => role)) return { names: usual, controls: [] };
  const filled = [...headings.keys()].filter(holdsNames);
  const withRole = (...roles: (PictureRole | undefined)[]) =>
    filled.filter((column) => roles.includes(headings[column].role));
  const [target] = ranks[usual] === 0 ? [] : withRole('target');
  if (target !== undefined) {
    const pictures = withRole(undefined).filter((column) => ranks[column] < Infinity);
    return { names: target, controls: [...withRole('control', 'original'), ...pictures] };
  }
  const controls = withRole('control');
  const others = ranks.map((rank, column) => (controls.includes(column) ? Infinity : rank));
  const names = nameColumn(others, (column) => filled.includes(column) && !controls.includes(column));
  // A table whose only files are under `source` or `input` is about those.
  const isNamed = names !== undefined && (filled.includes(names) || ranks[names] === 0);
  return isNamed ? { names, controls } : { names: usual, controls: [] };
}
