import type { PhotoFields } from './fields';
import { isElement, parseXml, type XmlElement, type XmlNode } from './xml';

export const RDF = { prefix: 'rdf', uri: 'http://www.w3.org/1999/02/22-rdf-syntax-ns#' };
const DC = { prefix: 'dc', uri: 'http://purl.org/dc/elements/1.1/' };

export const FIELDS = {
  subject: { ...DC, local: 'subject', array: 'Bag' },
  hierarchical: {
    prefix: 'lr',
    uri: 'http://ns.adobe.com/lightroom/1.0/',
    local: 'hierarchicalSubject',
    array: 'Bag',
  },
  tagsList: { prefix: 'digiKam', uri: 'http://www.digikam.org/ns/1.0/', local: 'TagsList', array: 'Seq' },
  description: { ...DC, local: 'description', array: 'Alt' },
  imageDescription: {
    prefix: 'tiff',
    uri: 'http://ns.adobe.com/tiff/1.0/',
    local: 'ImageDescription',
    array: 'Alt',
  },
  altText: {
    prefix: 'Iptc4xmpCore',
    uri: 'http://iptc.org/std/Iptc4xmpCore/1.0/xmlns/',
    local: 'AltTextAccessibility',
    array: 'Alt',
  },
};
export const KEYWORD_FIELDS = ['subject', 'hierarchical', 'tagsList'] as const;
export const SENTENCE_FIELDS = ['description', 'imageDescription', 'altText'] as const;
export type KeywordField = (typeof KEYWORD_FIELDS)[number];
export type XmpField = keyof PhotoFields;

export const isKeywordField = (field: XmpField): field is KeywordField => FIELDS[field].array !== 'Alt';

const USUAL_PREFIXES = new Map([RDF, ...Object.values(FIELDS)].map(({ prefix, uri }) => [prefix, uri]));
const FIELD_BY_NAME = new Map(
  [...KEYWORD_FIELDS, ...SENTENCE_FIELDS].map((field) => [FIELDS[field].local, field]),
);

/** One occurrence of a field. Without an `array`, its only item is the node itself. */
interface Property {
  field: XmpField;
  node: XmlNode;
  array?: XmlElement;
  items: XmlNode[];
}

export interface Packet {
  rdf: XmlElement;
  /** The `rdf:Description` elements. */
  blocks: XmlElement[];
  properties: Property[];
}

export const isRdf = (node: XmlNode, ...names: string[]) =>
  node.uri === RDF.uri && names.includes(node.local);

/** An item with qualifiers has its text in `rdf:value`. */
export function valueNode(item: XmlNode): XmlNode {
  if (!isElement(item)) return item;
  const holder = item.children.find((child) => isRdf(child, 'Description')) ?? item;
  return [...holder.children, ...holder.attributes].find((node) => isRdf(node, 'value')) ?? item;
}

export const textOf = (item: XmlNode) => valueNode(item).value.trim();

function propertyOf(node: XmlNode): Property[] {
  const field = FIELD_BY_NAME.get(node.local);
  if (!field || FIELDS[field].uri !== node.uri) return [];
  const array = isElement(node)
    ? node.children.find((child) => isRdf(child, 'Bag', 'Seq', 'Alt'))
    : undefined;
  return [{ field, node, array, items: array?.children.filter((child) => isRdf(child, 'li')) ?? [node] }];
}

/** Undefined if the text is not XMP. Fields inside a structure, such as a preset's, are not the picture's. */
export function parsePacket(text: string, lenient = false): Packet | undefined {
  const rdf = parseXml(text, USUAL_PREFIXES, lenient).find((element) => isRdf(element, 'RDF'));
  if (!rdf) return undefined;
  const blocks = rdf.children.filter((child) => isRdf(child, 'Description'));
  const properties = blocks.flatMap((block) => [...block.attributes, ...block.children].flatMap(propertyOf));
  return { rdf, blocks, properties };
}

export const propertiesOf = (packet: Packet, field: XmpField) =>
  packet.properties.filter((property) => property.field === field);

export const itemsOf = (packet: Packet, field: XmpField) =>
  propertiesOf(packet, field).flatMap(({ items }) => items);

const languageOf = (item: XmlNode) =>
  isElement(item) ? item.attributes.find(({ name }) => name === 'xml:lang')?.value : undefined;

/** Of a text in several languages, the default, or else the first. Programs repeat it under its own language. */
export function shownItems(packet: Packet, field: XmpField): XmlNode[] {
  const items = itemsOf(packet, field);
  const shown = items.find((item) => languageOf(item) === 'x-default') ?? items[0];
  return items.filter((item) => textOf(item) === textOf(shown));
}

export function fieldsOf(packet: Packet): PhotoFields {
  const fields: PhotoFields = {};
  for (const { field } of packet.properties) {
    if (field in fields) continue;
    if (isKeywordField(field)) fields[field] = itemsOf(packet, field).map(textOf).filter(Boolean);
    else fields[field] = shownItems(packet, field).map(textOf)[0] ?? '';
  }
  return fields;
}

/** The text of `acdsee:categories`, which digiKam writes too. */
export function categoriesIn(text: string): string | undefined {
  const blocks = (text.includes(':categories') && parsePacket(text, true)?.blocks) || [];
  return blocks
    .flatMap((block) => [...block.attributes, ...block.children])
    .find(({ uri, local }) => uri === 'http://ns.acdsee.com/iptc/1.0/' && local === 'categories')?.value;
}

/**
 * The values in the XMP inside a picture, which nobody can mend by hand, so damage is read past.
 * A sentence comes with its copies under other languages, and without its translations.
 */
export function embeddedValues(text: string): { field: XmpField; value: string; language?: string }[] {
  const mayHaveFields = [...FIELD_BY_NAME.keys()].some((name) => text.includes(`:${name}`));
  const packet = mayHaveFields && parsePacket(text, true);
  if (!packet) return [];
  const keywords = KEYWORD_FIELDS.flatMap((field) =>
    itemsOf(packet, field).map((item) => ({ field, value: valueNode(item).value })),
  );
  const sentences = SENTENCE_FIELDS.flatMap((field) =>
    shownItems(packet, field).map((item) => ({
      field,
      value: valueNode(item).value,
      language: languageOf(item),
    })),
  );
  return [...keywords, ...sentences];
}
