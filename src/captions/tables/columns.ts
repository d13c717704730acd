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
    /^(?:image|photo|short|long)?(?:text|captions?|prompt|description)(?:\d|en)?$|^(?:alt|alttext|beschreibung|bildunterschrift|légende|descripción|キャプション|説明|描述|описание)$/,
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

const MEDIA_NAME =
  /^[^\t\r\n;|]+\.(?:jpe?g|jfif|png|webp|gif|tiff?|bmp|avif|hei[cf]|jxl|dng|nef|cr[23]|arw|raf|orf|rw2|wave?|mp[34]|flac|og[ga]|opus|aac|aiff?|m4[av]|mov|mkv|webm|avi)(?:#\d+)?$/i;

const plain = (header: string) =>
  header
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

export function meaningOf(header: string): Meaning | undefined {
  const key = plain(header);
  return MEANINGS.find(([, pattern]) => pattern.test(key))?.[0];
}

/** Lower for a header that more surely stands over file names, and infinite for any other. */
export function nameRank(header: string): number {
  const key = plain(header);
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
