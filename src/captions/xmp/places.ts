import type { Format, Mention } from '../format';
import type { Span } from '../splice';
import { termOf } from '../term';
import { captionOfFields, keywordsOf, lastName, pathOf, SEPARATORS } from './keywords';
import {
  fieldsOf,
  itemsOf,
  KEYWORD_FIELDS,
  type KeywordField,
  parsePacket,
  textOf,
  valueNode,
} from './packet';
import { escapeXml, fitsXml, parseXml } from './xml';

const ITEM_TAG = /^<((?:[^\s<>:/]+:)?li)(?:\s[^<>]*)?(?<!\/)>/;
const CDATA = /^(\s*<!\[CDATA\[)(.*)\]\]>\s*$/s;

/** An ampersand that starts no entity is one that is being typed. */
function unescaped(raw: string): string {
  const [element] = parseXml(`<a>${raw.replace(/&(?!#?\w+;)/g, '&amp;')}</a>`, new Map(), true);
  return element?.value ?? raw;
}

/** The place of each name of a path, without the spaces around it. */
function namesIn(text: string, { start, end }: Span, field: KeywordField): Span[] {
  let at = start;
  return text
    .slice(start, end)
    .split(SEPARATORS[field])
    .map((name) => {
      const from = at + name.length - name.trimStart().length;
      at += name.length + 1;
      return { start: from, end: from + name.trim().length };
    });
}

export const cursor: Format['cursor'] = (text, offset) => {
  const tagStart = text.lastIndexOf('<', offset - 1);
  const tag = ITEM_TAG.exec(text.slice(tagStart, offset));
  if (!tag) return undefined;
  const from = tagStart + tag[0].length;
  const rest = /^[^<]*/.exec(text.slice(offset))?.[0] ?? '';
  const endTag = `</${tag[1]}`;
  const isClosed = text.startsWith(endTag, offset + rest.length);
  const to = offset + (isClosed ? rest.length : rest.search(/[\r\n]|$/));
  // With the item emptied and closed, the rest of the file parses whatever is being typed.
  const packet = parsePacket(text.slice(0, from) + (isClosed ? '' : `${endTag}>`) + text.slice(to), true);
  const field = KEYWORD_FIELDS.find(
    (name) => packet && itemsOf(packet, name).some(({ start }) => start === tagStart),
  );
  if (!packet || !field) return undefined;

  const names = namesIn(text, { start: from, end: to }, field);
  const name = names[text.slice(from, offset).split(SEPARATORS[field]).length - 1] as Span;
  const [start, end] = [Math.min(name.start, offset), Math.max(name.end, offset)];
  const pathEnd = Math.max(end, names.at(-1)?.end ?? end);
  const indent = text.slice(text.slice(0, tagStart).trimEnd().length, tagStart);
  // Both keywords keep the parents that stand before the cursor.
  const separator = `${endTag}>${indent}${text.slice(tagStart, start)}`;
  const fields = fieldsOf(packet);
  const current = termOf(unescaped(text.slice(name.start, name.end)));
  for (const other of KEYWORD_FIELDS.filter((other) => other !== field)) {
    fields[other] = fields[other]?.filter(
      (value) => termOf(lastName(pathOf(value, SEPARATORS[other]))) !== current,
    );
  }
  return {
    ...captionOfFields(fields),
    name: '',
    start,
    end,
    opening: { start, end: pathEnd, pathEnd, lead: '', trail: '', separator },
    typed: unescaped(text.slice(start, offset)),
    inSentence: false,
    escape: (keyword) => {
      const spelled = field === 'tagsList' ? pathOf(keyword).join(SEPARATORS.tagsList) : keyword;
      return fitsXml(spelled) ? escapeXml(spelled) : undefined;
    },
  };
};

/** Each keyword in each of the fields. A hierarchical one stands where its leaf does. */
export function mentions(text: string): Mention[] {
  const packet = parsePacket(text, true);
  if (!packet) return [];
  const fields = fieldsOf(packet);
  const found: Mention[] = [];
  const keywords = keywordsOf(fields);
  for (const field of KEYWORD_FIELDS) {
    const leaves = new Map(
      keywords.flatMap(({ path, places }) => places[field].map((index) => [index, lastName(path)])),
    );
    for (const [index, item] of itemsOf(packet, field).filter(textOf).entries()) {
      const keyword = leaves.get(index);
      if (keyword === undefined) continue;
      let { start, end } = valueNode(item).content;
      const [, opening, inside] = CDATA.exec(text.slice(start, end)) ?? [];
      if (opening && inside) [start, end] = [start + opening.length, start + opening.length + inside.length];
      const names = namesIn(text, { start, end }, field).slice(-keyword.split(SEPARATORS[field]).length);
      found.push({ name: '', keyword, start: names[0]?.start ?? start, end: names.at(-1)?.end ?? end });
    }
  }
  return found.sort((a, b) => a.start - b.start);
}
