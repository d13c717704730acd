/** Writes caption fields into an XMP packet, in the layout that it has. */

import { tally } from '../grouping';
import { applySplices, type Splice } from '../splice';
import { LINE_END } from '../text/style';
import type { PhotoFields } from './fields';
import {
  FIELDS,
  KEYWORD_FIELDS,
  type KeywordField,
  type Packet,
  parsePacket,
  propertiesOf,
  RDF,
  SENTENCE_FIELDS,
  shownItems,
  textOf,
  valueNode,
  type XmpField,
} from './packet';
import { escapeXml, isElement, isSelfClosing, type XmlElement, type XmlNode } from './xml';

/** A new element: a finished one, or its start tag's inside with its children. */
type Markup = string | { tag: string; children: Markup[] };

function spaceBefore(text: string, at: number): string {
  let start = at;
  while (/[ \t\r\n]/.test(text.charAt(start - 1))) start--;
  return text.slice(start, at);
}

/** The line end and indentation before a node, or '' if it shares its line. */
function leadOf(text: string, node: XmlNode): string {
  return /(?:\r\n|\r|\n)[ \t]*$/.exec(spaceBefore(text, node.start))?.[0] ?? '';
}

/** What the file indents each level by. */
function stepOf(text: string, { rdf, blocks, properties }: Packet): string {
  const parents = [...properties.flatMap(({ array }) => array ?? []), ...blocks, rdf];
  for (const parent of parents) {
    const inner = parent.children[0] && leadOf(text, parent.children[0]);
    if (inner) return inner.replace(LINE_END, '').slice(leadOf(text, parent).replace(LINE_END, '').length);
  }
  return ' ';
}

function render(markup: Markup, lead: string, step: string): string {
  if (typeof markup === 'string') return lead + markup;
  const { tag, children } = markup;
  if (children.length === 0) return `${lead}<${tag}/>`;
  const inside = children.map((child) => render(child, lead && lead + step, step)).join('');
  return `${lead}<${tag}>${inside}${lead}</${tag.split(' ')[0]}>`;
}

function removal(text: string, node: XmlNode): Splice {
  return { start: node.start - spaceBefore(text, node.start).length, end: node.end, text: '' };
}

function contentSplice(node: XmlNode, content: string): Splice {
  return isSelfClosing(node)
    ? { start: node.end - '/>'.length, end: node.end, text: `>${content}</${node.name}>` }
    : { ...node.content, text: content };
}

/** Puts new children after the parent's last, laid out like it. */
function appending(text: string, parent: XmlElement, children: Markup[], step: string): Splice {
  const last = parent.children.at(-1);
  const outer = leadOf(text, parent);
  const lead = last ? leadOf(text, last) : outer && outer + step;
  const added = children.map((child) => render(child, lead, step)).join('');
  if (last) return { start: last.end, end: last.end, text: added };
  const content = text.slice(parent.content.start, parent.content.end);
  const kept = content.trimEnd();
  return contentSplice(parent, kept + added + (content.slice(kept.length) || outer));
}

export const BLANK_SIDECAR = `<?xml version="1.0" encoding="UTF-8"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
 <rdf:RDF xmlns:rdf="${RDF.uri}">
  <rdf:Description rdf:about=""/>
 </rdf:RDF>
</x:xmpmeta>
`;

export function packetOf(text: string): Packet {
  const packet = parsePacket(text);
  if (!packet) throw new Error('This file is damaged or is not XMP: it has no rdf:RDF element.');
  return packet;
}

/** A name in a namespace as it is spelled inside `scope`, and the declaration that it needs there, if any. */
function nameIn(scope: XmlElement, space: typeof RDF, local: string): [name: string, declaration: string] {
  const bound = new Map<string, string>();
  for (let element: XmlElement | undefined = scope; element; element = element.parent) {
    for (const [prefix, uri] of Object.entries(element.namespaces))
      if (!bound.has(prefix)) bound.set(prefix, uri);
  }
  const prefix = [...bound].find(([, uri]) => uri === space.uri)?.[0];
  if (prefix === undefined) return [`${space.prefix}:${local}`, ` xmlns:${space.prefix}="${space.uri}"`];
  return [prefix ? `${prefix}:${local}` : local, ''];
}

function itemMarkup(scope: XmlElement, field: XmpField, value: string): string {
  const [name] = nameIn(scope, RDF, 'li');
  return `<${name}${FIELDS[field].array === 'Alt' ? ' xml:lang="x-default"' : ''}>${escapeXml(value)}</${name}>`;
}

function arrayMarkup(scope: XmlElement, field: XmpField, values: string[]): Markup {
  const children = values.map((value) => itemMarkup(scope, field, value));
  return { tag: nameIn(scope, RDF, FIELDS[field].array).join(''), children };
}

/** The field goes into the block that knows its namespace, or else into the first. */
function newField(text: string, packet: Packet, field: XmpField, values: string[]): Splice {
  const { rdf, blocks } = packet;
  const nameFor = (scope: XmlElement) => nameIn(scope, FIELDS[field], FIELDS[field].local);
  const parent = blocks.find((block) => nameFor(block)[1] === '') ?? blocks[0] ?? rdf;
  let markup: Markup = { tag: nameFor(parent).join(''), children: [arrayMarkup(parent, field, values)] };
  if (parent === rdf) markup = { tag: nameIn(rdf, RDF, 'Description').join(''), children: [markup] };
  return appending(text, parent, [markup], stepOf(text, packet));
}

function valueSplice(item: XmlNode, value: string): Splice {
  const node = valueNode(item);
  return contentSplice(node, escapeXml(value, !isElement(node)));
}

/** The items that go are those that no value needs; the others take the values in turn. */
function itemSplices(text: string, items: XmlNode[], values: string[]): Splice[] {
  const unplaced = tally(values);
  const unneeded = items.filter((item) => {
    const count = unplaced.get(textOf(item)) ?? 0;
    unplaced.set(textOf(item), count - 1);
    return count <= 0;
  });
  const removed = new Set(unneeded.slice(0, Math.max(0, items.length - values.length)));
  const byValue = new Map(items.map((item) => [textOf(item), item]));
  const refilled = items
    .filter((item) => !removed.has(item))
    .flatMap((item, index) => {
      const value = values[index] as string;
      if (value === textOf(item)) return [];
      const moved = byValue.get(value);
      if (moved?.name !== item.name) return valueSplice(item, value);
      return { start: item.start, end: item.end, text: text.slice(moved.start, moved.end) };
    });
  return [...refilled, ...[...removed].map((item) => removal(text, item))];
}

function listSplices(text: string, packet: Packet, field: KeywordField, values: string[]): Splice[] {
  const properties = propertiesOf(packet, field);
  const arrays = properties.flatMap(({ array }) => array ?? []);
  const last = arrays.at(-1);
  // A keyword written as plain text, with no array around it, gives way to an array.
  const plain = properties.filter(({ array }) => !array).map(({ node }) => removal(text, node));
  if (!last) return [...plain, newField(text, packet, field, values)];
  const items = properties.flatMap(({ array, items }) => (array ? items : [])).filter(textOf);
  const added = values.slice(items.length).map((value) => itemMarkup(last, field, value));
  return [
    ...plain,
    ...itemSplices(text, items, values),
    ...(added.length > 0 ? [appending(text, last, added, stepOf(text, packet))] : []),
  ];
}

function sentenceSplices(text: string, packet: Packet, field: XmpField, value: string): Splice[] {
  const items = shownItems(packet, field);
  return items.length > 0
    ? items.map((item) => valueSplice(item, value))
    : [newField(text, packet, field, [value])];
}

/** Sets the given fields. An emptied one stays in the file, where it hides the picture's own. */
export function writeFields(original: string, fields: PhotoFields): string {
  let text = original;
  for (const field of KEYWORD_FIELDS) {
    const values = fields[field];
    if (values) text = applySplices(text, listSplices(text, packetOf(text), field, values));
  }
  for (const field of SENTENCE_FIELDS) {
    const value = fields[field];
    if (value !== undefined) text = applySplices(text, sentenceSplices(text, packetOf(text), field, value));
  }
  return text;
}
