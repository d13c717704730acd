import type { Splice } from '../splice';
import { LINE_END } from '../text/style';
import type { Packet } from './packet';
import { isSelfClosing, type XmlElement, type XmlNode } from './xml';

/** A new element: a finished one, or its start tag's inside with its children. */
export type Markup = string | { tag: string; children: Markup[] };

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
export function stepOf(text: string, { rdf, blocks, properties }: Packet): string {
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

export function removal(text: string, node: XmlNode): Splice {
  return { start: node.start - spaceBefore(text, node.start).length, end: node.end, text: '' };
}

export function contentSplice(node: XmlNode, content: string): Splice {
  return isSelfClosing(node)
    ? { start: node.end - '/>'.length, end: node.end, text: `>${content}</${node.name}>` }
    : { ...node.content, text: content };
}

/** Puts new children after the parent's last, laid out like it. */
export function appending(text: string, parent: XmlElement, children: Markup[], step: string): Splice {
  const last = parent.children.at(-1);
  const outer = leadOf(text, parent);
  const lead = last ? leadOf(text, last) : outer && outer + step;
  const added = children.map((child) => render(child, lead, step)).join('');
  if (last) return { start: last.end, end: last.end, text: added };
  const content = text.slice(parent.content.start, parent.content.end);
  const kept = content.trimEnd();
  return contentSplice(parent, kept + added + (content.slice(kept.length) || outer));
}
