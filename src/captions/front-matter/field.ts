import { type AST, type ParseError, parseTOML } from 'toml-eslint-parser';
import { isMap, isNode, isScalar, isSeq, parseDocument, type Scalar, visit } from 'yaml';
import { MAX_NESTING, overLimit } from '../limits';
import type { Span } from '../splice';
import { lineStart, type Matter } from './syntax';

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
/** Zola keeps its tags in this table. */
const TAXONOMIES = 'taxonomies';

/** The YAML parser compares each key with all before it. */
const MAX_LENGTH = 100_000;

const unreadable = (why: string) => new Error(`Its front matter cannot be read: ${why}.`);

/** Undefined if there is none. Throws a plain message if the tags cannot be told for certain. */
export function fieldIn(text: string, matter: Matter): TagsField | undefined {
  const fields = text.slice(matter.start, matter.end);
  if (!NAMES_TAGS.test(fields)) return undefined;
  return (matter.syntax === 'yaml' ? yamlField : tomlField)(text, fields, matter.start);
}

/** Where a new field goes: after the others, but before any TOML table, which would take it in. */
export function placeForField(text: string, { syntax, start, end }: Matter): number {
  const fields = text.slice(start, end);
  if (syntax === 'yaml') {
    parseYaml(text, fields, start);
    return end;
  }
  const table = parseToml(text, fields, start).find(
    (node) => node.type === 'TOMLTable' && node.resolvedKey.join('.') !== TAXONOMIES,
  );
  const own = fields.slice(0, table && lineStart(fields, table.range[0]));
  return start + own.replace(/(?<=\n)\s+$/, '').length;
}

function checkLength({ length }: string): void {
  if (length > MAX_LENGTH) throw overLimit('Its front matter has', MAX_LENGTH, 'characters');
}

const syntaxError = (message: string, text: string, offset: number) =>
  unreadable(`${message}, in line ${text.slice(0, offset).split('\n').length}`);

/** All scalars are strings, so that `2019`, `no` and `1.10` stay as they were typed. */
function parseYaml(text: string, fields: string, offset: number) {
  checkLength(fields);
  const { contents, errors } = parseDocument(fields, { schema: 'failsafe', prettyErrors: false });
  visit(contents, (_key, _node, ancestors) => {
    if (ancestors.length > MAX_NESTING) throw overLimit('Its front matter nests', MAX_NESTING, 'levels');
  });
  if (errors.length === 0) return contents;
  throw syntaxError(errors[0].message, text, offset + errors[0].pos[0]);
}

function parseToml(text: string, fields: string, offset: number) {
  checkLength(fields);
  try {
    return parseTOML(fields, { tomlVersion: 'latest' }).body[0].body;
  } catch (error) {
    const { message, index = 0 } = error as ParseError;
    throw syntaxError(message, text, offset + index);
  }
}

function yamlField(text: string, fields: string, offset: number): TagsField | undefined {
  const root = parseYaml(text, fields, offset);
  const pairs = isMap(root) ? root.items : [];
  const [pair] = KEYS.flatMap((name) => pairs.filter(({ key }) => name.test(String(key))));
  if (!pair) return undefined;
  const afterKey = text.indexOf(':', offset + pair.key.range[1]) + 1;
  // Jekyll alone names layouts so. Elsewhere, as in Obsidian and Hexo, a tag may have several words.
  const isJekyll = pairs.some(({ key }) => String(key) === 'layout') && String(pair.key) === 'tags';
  return { ...yamlValue(text, pair.value, offset, isJekyll), afterKey };
}

function tomlField(text: string, fields: string, offset: number): TagsField | undefined {
  const pairs = parseToml(text, fields, offset).flatMap((node) =>
    node.type === 'TOMLTable' ? node.body : node,
  );
  const [pair] = KEYS.flatMap((name) => pairs.filter((each) => name.test(tomlName(each))));
  if (!pair) return undefined;
  const spanOf = ({ range }: AST.TOMLNode) => ({ start: offset + range[0], end: offset + range[1] });
  const keywordIn = (node: AST.TOMLContentNode) => {
    if (node.type === 'TOMLValue' && node.kind === 'string' && !node.multiline) return onOneLine(node.value);
    if (node.type === 'TOMLValue' && node.kind === 'integer' && node !== pair.value) return node.number;
    throw unreadable(`${tomlName(pair)} is not a list of strings`);
  };
  const { key, value } = pair;
  const afterKey = text.indexOf('=', spanOf(key).end) + 1;
  if (value.type !== 'TOMLArray')
    return { ...inString(text, keywordIn(value), spanOf(value), false), afterKey };
  const tags = value.elements.map((each) => ({ keyword: keywordIn(each), ...spanOf(each) }));
  return { form: 'flow', ...spanOf(value), tags: tags.filter(({ keyword }) => keyword), afterKey };
}

/** A field's dotted name with that of its table, unless the table is Zola's. */
function tomlName({ key, parent }: AST.TOMLKeyValue): string {
  const table = parent.type === 'TOMLTable' ? parent.resolvedKey : [];
  const names = [...table, ...key.keys.map((part) => (part.type === 'TOMLBare' ? part.name : part.value))];
  return names.slice(names[0] === TAXONOMIES ? 1 : 0).join('.');
}

function yamlValue(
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
  return inString(text, keywordOf(node), span, isJekyll);
}

function inString(text: string, value: string, span: Span, isJekyll: boolean): Omit<TagsField, 'afterKey'> {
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

const onOneLine = (value: string) => value.replace(/\s*\n\s*/g, ' ').trim();

function keywordOf({ value, type }: Scalar): string {
  const keyword = onOneLine(String(value ?? ''));
  return type === 'PLAIN' && /^(?:~|null)$/.test(keyword) ? '' : keyword;
}
