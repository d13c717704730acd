import { SaxesParser } from 'saxes';
import { checkMemory, MAX_NESTING, overLimit } from '../limits';
import type { Span } from '../splice';

/** An attribute or an element. `content` is its place between the quotes or the tags. */
export interface XmlNode extends Span {
  name: string;
  uri: string;
  local: string;
  value: string;
  content: Span;
}

export interface XmlElement extends XmlNode {
  parent?: XmlElement;
  /** The prefixes that this element declares. */
  namespaces: Record<string, string>;
  attributes: XmlNode[];
  children: XmlElement[];
}

export const isElement = (node: XmlNode): node is XmlElement => 'children' in node;
export const isSelfClosing = (node: XmlNode) => node.content.end === node.end;

/** Each dab of Lightroom's brush is one. */
const MAX_ELEMENTS = 1_000_000;
/** Of memory, where elements are as short as those dabs. */
const BYTES_A_CHARACTER = 30;

/**
 * Every element, in the text's order. `assumed` stands in for undeclared prefixes. A DTD's entities are
 * never expanded. Damage inside the root element throws, unless `lenient`.
 */
export function parseXml(text: string, assumed: Map<string, string>, lenient: boolean): XmlElement[] {
  checkMemory(BYTES_A_CHARACTER * text.length);
  const parser = new SaxesParser({ xmlns: true, resolvePrefix: (prefix: string) => assumed.get(prefix) });
  const elements: XmlElement[] = [];
  const open: XmlElement[] = [];
  const valueEnds = new Map<string, number>();
  const addText = (value: string) => {
    const element = open.at(-1);
    if (element) element.value += value;
  };

  parser.on('error', ({ message }) => {
    if (lenient || open.length === 0) return;
    throw new Error(`This XMP file is damaged at line ${parser.line}: ${message.replace(/^[\d:]+ /, '')}`);
  });
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('attribute', ({ name }) => valueEnds.set(name, parser.position));
  parser.on('opentag', (tag) => {
    if (open.length === MAX_NESTING) throw overLimit('This XMP file nests', MAX_NESTING, 'levels');
    if (elements.length === MAX_ELEMENTS) throw overLimit('This XMP file has', MAX_ELEMENTS, 'elements');
    const at = parser.position;
    const element: XmlElement = {
      name: tag.name,
      uri: tag.uri,
      local: tag.local,
      value: '',
      start: text.lastIndexOf('<', at - 1),
      end: at,
      content: { start: at, end: at },
      parent: open.at(-1),
      namespaces: tag.ns,
      attributes: Object.values(tag.attributes).map(({ name, uri, local, value }) => {
        const end = valueEnds.get(name) ?? at;
        const quote = text.lastIndexOf(text.charAt(end - 1), end - 2);
        const start = text.lastIndexOf(name, quote);
        return { name, uri, local, value, start, end, content: { start: quote + 1, end: end - 1 } };
      }),
      children: [],
    };
    element.parent?.children.push(element);
    elements.push(element);
    open.push(element);
  });
  parser.on('closetag', (tag) => {
    const element = open.at(-1);
    if (!element) return;
    if (!tag.isSelfClosing) {
      element.end = parser.position;
      element.content.end = text.lastIndexOf('<', element.end - 1);
      // The parser closes an element before it reports that the end tag names another.
      const endTag = text.slice(element.content.end + 2, element.end - 1).trim();
      if (endTag !== element.name) parser.fail(`<${element.name}> is not closed.`);
    }
    open.pop();
  });
  parser.write(text);
  if (open.length > 0) parser.fail('it ends too early.');
  return elements;
}

const NOT_IN_XML = /[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/u;
const ENTITIES = new Map([
  ['&', '&amp;'],
  ['<', '&lt;'],
  ['>', '&gt;'],
]);

export const fitsXml = (value: string) => !NOT_IN_XML.test(value);

/** An attribute's value also loses its quotes and line breaks unless they are escaped. */
export function escapeXml(value: string, inAttribute = false): string {
  if (!fitsXml(value)) throw new Error(`XMP cannot hold the control character in ${JSON.stringify(value)}.`);
  return value.replace(
    inAttribute ? /[&<>\r\n\t"']/g : /[&<>\r]/g,
    (character) => ENTITIES.get(character) ?? `&#${character.charCodeAt(0)};`,
  );
}
