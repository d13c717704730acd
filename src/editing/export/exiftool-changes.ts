import { termOf } from '../../captions/term';
import { type KeywordPath, keyOf, lastName, pathOf, SEPARATORS } from '../../captions/xmp/keywords';
import { isKeywordField, type KeywordField } from '../../captions/xmp/packet';
import { newHierarchy } from '../../captions/xmp/revise-fields';
import {
  type Embedded,
  type EmbeddedValue,
  EXIF_DESCRIPTION,
  fieldsIn,
  IPTC_CAPTION,
  IPTC_KEYWORDS,
  isWritten,
  keywordsIn,
  XMP_TAGS,
} from '../../scan/embedded/fields';

/** What an item's files are to hold. Whatever else they hold stays. */
export interface Intent {
  keywords: KeywordPath[];
  /** The keywords inside the item that its caption no longer has, or spells otherwise. */
  removed: KeywordPath[];
  description: DescriptionChange;
  altText: DescriptionChange;
}

export interface DescriptionChange {
  text: string;
  /** The text inside the item that the caption no longer has as it was. */
  replaces?: string;
}

/** In a list, `old` is taken out and `text` put in. Elsewhere `text` takes the place of `old`, or of nothing. */
export interface Change {
  tag: string;
  isList: boolean;
  old?: string | Buffer;
  text?: string;
}

/** digiKam's further copies of the keywords, with their separators. We only ever remove from them. */
const COPIES = [
  ['XMP-microsoft:LastKeywordXMP', '/'],
  ['XMP-microsoft:LastKeywordIPTC', '/'],
  ['XMP-mediapro:CatalogSets', '|'],
];

/** digiKam's further copies of the description. */
const DESCRIPTION_COPIES = [
  'XMP-acdsee:Notes',
  'XMP-exif:UserComment-x-default',
  'EXIF:UserComment',
  'File:Comment',
];

const keyIn = (field: KeywordField, keyword: string) => keyOf(pathOf(keyword, SEPARATORS[field]));

/** A flat keyword stays while any path ends in it. */
function goneFrom(field: KeywordField, { keywords, removed }: Intent): Set<string> {
  const paths = removed.map((path) => path.join(SEPARATORS[field]));
  if (field !== 'subject') return new Set(paths.map((path) => keyIn(field, path)));
  const leaves = new Set(keywords.map(lastName));
  const flat = [...paths, ...removed.map(lastName)].filter((keyword) => !leaves.has(keyword));
  return new Set(flat.map((keyword) => keyIn(field, keyword)));
}

function listChanges(
  tag: string,
  field: KeywordField,
  wanted: string[],
  { values }: Embedded,
  intent: Intent,
): Change[] {
  const gone = goneFrom(field, intent);
  const stays = (keyword: string) => wanted.includes(keyword) || !gone.has(keyIn(field, keyword));
  const held = values.filter((value) => value.tag === tag);
  const kept = held.flatMap(keywordsIn).filter(stays);
  const leaving = held.filter((value) => !keywordsIn(value).every(stays));
  const known = new Set(kept.map(termOf));
  const added = wanted.filter((keyword) => !known.has(termOf(keyword)) && known.add(termOf(keyword)));
  const { separator, stored } = held[0] ?? {};
  if (!separator) {
    return [
      ...leaving.map(({ stored }) => ({ tag, isList: true, old: stored })),
      ...added.map((text) => ({ tag, isList: true, text })),
    ];
  }
  const fitting = added.filter((keyword) => !keyword.includes(separator));
  if (leaving.length + fitting.length === 0) return [];
  return [{ tag, isList: false, old: stored, text: [...kept, ...fitting].join(separator) }];
}

/** The XMP fields get every keyword, and the older fields are kept in step where the file uses them. */
function keywordChanges(embedded: Embedded, intent: Intent): Change[] {
  const { keywords, removed } = intent;
  const used = new Map(embedded.values.map(({ tag, field }) => [tag, field]));
  used.set(XMP_TAGS.subject, 'subject');
  if (embedded.iptc) used.set(IPTC_KEYWORDS, 'subject');
  if (keywords.some((path) => path.length > 1))
    used.set(XMP_TAGS.hierarchical, 'hierarchical').set(XMP_TAGS.tagsList, 'tagsList');
  const hierarchical = newHierarchy(keywords);
  const wanted = {
    subject: keywords.map(lastName),
    hierarchical,
    tagsList: hierarchical.map((path) => pathOf(path).join(SEPARATORS.tagsList)),
  };
  const changes = [...used].flatMap(([tag, field]) =>
    isKeywordField(field) ? listChanges(tag, field, wanted[field], embedded, intent) : [],
  );
  const copies = COPIES.flatMap(([tag, separator]) =>
    removed.map((path) => ({ tag, isList: true, old: path.join(separator) })),
  );
  return changes.some(({ old }) => old) ? [...changes, ...copies] : changes;
}

/** ACDSee's keywords are a tree of XML in one text. A category that has children stays, no longer assigned. */
function categoryChanges({ categories }: Embedded, intent: Intent): Change[] {
  if (!categories) return [];
  const gone = goneFrom('subject', intent);
  const text = categories.replace(/<Category Assigned="1">([^<]*)(<\/Category>)?/g, (whole, name, end) => {
    if (!gone.has(termOf(name.replaceAll('&amp;', '&')))) return whole;
    return end ? '' : `<Category Assigned="0">${name}`;
  });
  return text === categories ? [] : [{ tag: 'XMP-acdsee:Categories', isList: false, old: categories, text }];
}

/** A field that holds another text than the one replaced was never shown, so it stays. */
function sentenceChanges(
  held: EmbeddedValue[],
  tags: string[],
  { text, replaces }: DescriptionChange,
): Change[] {
  const isReplaced = (value: EmbeddedValue) =>
    isWritten(value)
      ? replaces !== undefined && value.text === replaces
      : text !== '' && tags.includes(value.tag);
  const lacking = text ? tags.filter((tag) => !held.some((value) => value.tag === tag)) : [];
  return [
    ...held.filter(isReplaced).map(({ tag, stored }) => ({ tag, isList: false, old: stored, text })),
    ...lacking.map((tag) => ({ tag, isList: false, text })),
  ];
}

/** What has to change in one file. A new description also goes to EXIF and any IPTC, as the MWG's guidelines say. */
export function changesFor(embedded: Embedded, intent: Intent, takesExif: boolean): Change[] {
  const held = (field: string) => embedded.values.filter((value) => value.field === field);
  const copies = [...(takesExif ? [EXIF_DESCRIPTION] : []), ...(embedded.iptc ? [IPTC_CAPTION] : [])];
  const { text, replaces } = intent.description;
  const isReplaced = replaces && held('description').some((value) => value.text === replaces);
  const isNew = text !== fieldsIn(embedded.values).description;
  return [
    ...keywordChanges(embedded, intent),
    ...categoryChanges(embedded, intent),
    ...sentenceChanges(
      held('description'),
      [`${XMP_TAGS.description}-x-default`, ...(isNew ? copies : [])],
      intent.description,
    ),
    ...(isReplaced ? DESCRIPTION_COPIES : []).map((tag) => ({ tag, isList: false, old: replaces, text })),
    ...sentenceChanges(held('altText'), [`${XMP_TAGS.altText}-x-default`], intent.altText),
  ];
}
