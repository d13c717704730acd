import { isMap, isNode, isScalar, isSeq, parseDocument, type Scalar, visit } from 'yaml';
import { MAX_NESTING, overLimit } from '../limits';
import type { Span } from '../splice';
import type { Matter } from './matter';

/** In a list, the span takes in its quotes. In a string it is that of the bare keyword. */
export interface MatterTag extends Span {
  keyword: string;
}

/** The field that holds a document's tags. Its span is that of its value. */
export interface TagsField extends Span {
  form: 'flow' | 'block' | 'string' | 'empty';
  tags: MatterTag[];
  /** Just after its colon or equals sign. */
  afterKey: number;
  /** Of a string that has no commas: Jekyll's tags are parted by spaces. */
  spaced?: boolean;
}

/** In order of preference. */
const KEYS = [/^tags$/i, /^keywords$/i];
const NAMES_TAGS = /\b(?:tags|keywords)["']?[ \t]*[:=]/i;
const TOML_TABLE = /^[ \t]*\[(?!taxonomies\])[^\n]*\][ \t]*$/m;
const TOML_KEY = /^[ \t]*["']?(tags|keywords)["']?[ \t]*=/gim;
const TOML_STRING = String.raw`"(?:[^"\\\n]|\\.)*"|'[^'\n]*'`;
const TOML_VALUE = new RegExp(
  String.raw`^[ \t]*(${TOML_STRING}|\[(?:${TOML_STRING}|#[^\n]*\n|[\s,\d])*\])[ \t]*(?:#.*)?\r?\n`,
);

/** The parser compares each key with all before it. */
const MAX_LENGTH = 100_000;

const unreadable = (why: string) => new Error(`Its front matter cannot be read: ${why}.`);

/** Undefined if there is none. Throws a plain message if the tags cannot be told for certain. */
export function fieldIn(text: string, matter: Matter): TagsField | undefined {
  const fields = text.slice(matter.start, matter.end);
  if (!NAMES_TAGS.test(fields)) return undefined;
  if (fields.length > MAX_LENGTH) throw overLimit('Its front matter has', MAX_LENGTH, 'characters');
  return (matter.syntax === 'yaml' ? yamlField : tomlField)(text, fields, matter.start);
}

/** Where a new field goes: after the others, but before any TOML table, which would take it in. */
export function placeForField(text: string, { syntax, start, end }: Matter): number {
  const fields = text.slice(start, end);
  if (syntax === 'yaml') {
    parsed(text, fields, start);
    return end;
  }
  const own = fields.slice(0, TOML_TABLE.exec(fields)?.index);
  return start + own.replace(/(?<=\n)\s+$/, '').length;
}

/** All scalars are strings, so that `2019`, `no` and `1.10` stay as they were typed. */
function parsed(text: string, source: string, offset: number) {
  if (source.length > MAX_LENGTH) throw overLimit('Its front matter has', MAX_LENGTH, 'characters');
  const { contents, errors } = parseDocument(source, { schema: 'failsafe', prettyErrors: false });
  visit(contents, (_key, _node, ancestors) => {
    if (ancestors.length > MAX_NESTING) throw overLimit('Its front matter nests', MAX_NESTING, 'levels');
  });
  if (errors.length === 0) return contents;
  const line = text.slice(0, offset + errors[0].pos[0]).split('\n').length;
  throw unreadable(`${errors[0].message}, in line ${line}`);
}

function yamlField(text: string, fields: string, offset: number): TagsField | undefined {
  const root = parsed(text, fields, offset);
  const pairs = isMap(root) ? root.items : [];
  const [pair] = KEYS.flatMap((name) => pairs.filter(({ key }) => name.test(String(key))));
  if (!pair) return undefined;
  const afterKey = text.indexOf(':', offset + pair.key.range[1]) + 1;
  // Jekyll alone names layouts so. Elsewhere, as in Obsidian and Hexo, a tag may have several words.
  const isJekyll = pairs.some(({ key }) => String(key) === 'layout') && String(pair.key) === 'tags';
  return { ...valueAt(text, pair.value, offset, isJekyll), afterKey };
}

/** TOML's strings and arrays of them are also YAML's. */
function tomlField(text: string, fields: string, offset: number): TagsField | undefined {
  const keys = [...fields.matchAll(TOML_KEY)].filter(({ index }) => {
    const table = fields
      .slice(0, index)
      .match(/^[ \t]*\[.*\][ \t]*$/gm)
      ?.at(-1);
    return table === undefined || !TOML_TABLE.test(table);
  });
  const [key] = KEYS.flatMap((name) => keys.filter(([, each]) => name.test(each)));
  if (!key) return undefined;
  const afterKey = offset + key.index + key[0].length;
  const [whole, value] = TOML_VALUE.exec(fields.slice(afterKey - offset)) ?? [];
  if (!whole) throw unreadable(`${key[1]} is not a list of strings`);
  const start = afterKey + whole.indexOf(value);
  return { ...valueAt(text, parsed(text, value, start), start, false), afterKey };
}

function valueAt(
  text: string,
  node: unknown,
  offset: number,
  isJekyll: boolean,
): Omit<TagsField, 'afterKey'> {
  const spanOf = (each: unknown) => {
    const [start = 0, end = 0] = (isNode(each) && each.range) || [];
    return { start: offset + start, end: offset + end };
  };
  const span = spanOf(node);
  if (isSeq(node) && node.items.every(isScalar)) {
    const tags = node.items.map((item) => ({ keyword: keywordOf(item), ...spanOf(item) }));
    return { form: node.flow ? 'flow' : 'block', ...span, tags: tags.filter(({ keyword }) => keyword) };
  }
  if (!isScalar(node)) throw unreadable('its tags are neither a list of words nor a string');
  const value = keywordOf(node);
  if (value === '') return { form: 'empty', ...span, tags: [] };
  const spaced = isJekyll && !/[,，、]/.test(value);
  let from = span.start;
  const tags = value.split(spaced ? /\s+/ : /[,，、]/).flatMap((part) => {
    const keyword = part.trim();
    const at = text.slice(0, span.end).indexOf(keyword, from);
    if (at >= 0) from = at + keyword.length;
    return keyword ? [{ keyword, ...(at < 0 ? span : { start: at, end: from }) }] : [];
  });
  return { form: 'string', ...span, tags, spaced };
}

function keywordOf({ value, type }: Scalar): string {
  const keyword = String(value ?? '')
    .replace(/\s*\n\s*/g, ' ')
    .trim();
  return type === 'PLAIN' && /^(?:~|null)$/.test(keyword) ? '' : keyword;
}
