/** Parses a query over items. `tests.ts` has what each of its terms means. */

import { checkPattern } from '../../captions/limits';
import {
  COMPARISONS,
  MEASURES,
  measureTest,
  pathTest,
  personTest,
  plainTest,
  STATES,
  type Test,
  textTest,
} from './tests';

type Sign = '(' | ')' | ',' | 'AND' | 'OR' | 'NOT';
type QueryToken = { at: number } & ({ kind: Sign } | { kind: 'test'; test: Test });

/** Past this, matching a path could take long. */
const MAX_PATH_STARS = 6;

const either = (table: object) => Object.keys(table).join('|');
const OPERATOR = /(?:AND|OR|NOT)(?=[\s("“]|$)|(?:&&|\|\|)(?=\s|$)/y;
const MINUS = /-(?![\s,)]|$|[_.]+-)/y;
const COMMA = /[,，、]/y;
const FIELD = /(text|person|path):\s*/iy;
const CATEGORY = /category:(?=\s*[^\s,)])/iy;
const STATE = new RegExp(`(?:${either(STATES)})(?=[\\s,)]|$)`, 'iy');
const COMPARISON = new RegExp(`(${either(MEASURES)})\\s*:?(${either(COMPARISONS)})\\s*`, 'iy');
const NUMBER = /(\d+(?:\.\d+)?|\.\d+)(?:[:/]([1-9]\d*(?:\.\d+)?))?(?:px)?(?=[\s)]|,(?!\d{3}\b)|$)/y;
const QUOTED = /"((?:[^"]|"")*)"|[“„]([^“”]*)[“”]|'([^']+)'(?=[\s,)]|$)/y;
const OPENING_QUOTE = /["“„]/y;
/** Brackets that belong to a keyword: a face's, or a weight's. */
const OWN_BRACKETS = /[>]?[:;=]-?[()]|\(.\)_\(.\)|\([^()]+:\s?\d?\.\d+\)/y;
const QUALIFIER = /\\[()]|\((?![^()]*(?:\b(?:AND|OR|NOT) |[,"]))(?!-)[^()]*\)/y;
const STARTS_ANOTHER = [OPERATOR, MINUS, FIELD, STATE, COMPARISON, OPENING_QUOTE];
const SPELLINGS: Record<string, Sign> = { '&&': 'AND', '||': 'OR', '-': 'NOT', '，': ',', '、': ',' };

const errorsIn = (text: string) => (at: number, fault: string, fix: string) => {
  const near = text.slice(at, at + 20).trim();
  const place = near ? `at character ${at + 1} ("${near}")` : 'at its end';
  return new Error(`The query ${fault} ${place}. ${fix}`);
};

/** The test for what follows `category:`. Without one, that is the start of a keyword. */
type ByCategory = (name: string) => Test;

/** Cuts a query into signs and the tests between them. */
function tokensOf(text: string, byCategory?: ByCategory): QueryToken[] {
  const error = errorsIn(text);
  const openers = byCategory ? [...STARTS_ANOTHER, CATEGORY] : STARTS_ANOTHER;
  let at = 0;

  function peek(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = at;
    return pattern.exec(text);
  }

  function take(pattern: RegExp): RegExpExecArray | null {
    const match = peek(pattern);
    at += match?.[0].length ?? 0;
    return match;
  }

  /** Words run together into one phrase, up to whatever else a query can hold. */
  function phrase(): string {
    const start = at;
    take(OWN_BRACKETS);
    while (at < text.length) {
      if (take(QUALIFIER)) continue;
      const followsSpace = at > start && /\s/.test(text.charAt(at - 1));
      if (followsSpace && openers.some((pattern) => peek(pattern))) break;
      if (peek(COMMA) || peek(/[()]/y)) break;
      at++;
    }
    return text.slice(start, at).trim();
  }

  function value(): [text: string, isQuoted: boolean] {
    const start = at;
    const quoted = take(QUOTED);
    if (!quoted && peek(OPENING_QUOTE)) {
      throw error(at, 'has a quote that is never closed', 'Add the closing quote.');
    }
    const words = quoted ? (quoted[1]?.replaceAll('""', '"') ?? quoted[2] ?? quoted[3]) : phrase();
    if (words.trim()) return [words, quoted !== null];
    throw error(start, 'has nothing to look for', 'Write it as in "red fox", text:snow or path:birds.');
  }

  function comparison(name: string, sign: string): Test {
    const number = take(NUMBER);
    if (number) return measureTest(name, sign, Number(number[1]) / Number(number[2] ?? 1));
    throw error(at, 'needs a number', `Write it as in ${name}${sign}2, or put a keyword in quotes.`);
  }

  function test(): Test {
    const start = at;
    const state = take(STATE);
    if (state) return STATES[state[0].toLowerCase()];
    const compared = take(COMPARISON);
    if (compared) return comparison(compared[1].toLowerCase(), compared[2]);
    if (byCategory && take(CATEGORY)) return byCategory((take(/\s*/y)?.[0] ?? '') + value()[0]);
    const field = take(FIELD)?.[1].toLowerCase();
    const [words, isQuoted] = value();
    if (field === 'person') return personTest(words, isQuoted);
    if (field !== 'path') return (field ? textTest : plainTest)(words, isQuoted);
    if (words.split(/\*+/).length - 1 <= MAX_PATH_STARS) return pathTest(words);
    throw error(start, 'has too many wildcards', `Use at most ${MAX_PATH_STARS} in a path.`);
  }

  const tokens: QueryToken[] = [];
  while (take(/\s*/y) && at < text.length) {
    const start = at;
    const sign = peek(OWN_BRACKETS)
      ? undefined
      : (take(OPERATOR) ?? take(MINUS) ?? take(COMMA) ?? take(/[()]/y))?.[0];
    tokens.push(
      sign
        ? { at: start, kind: SPELLINGS[sign] ?? (sign as Sign) }
        : { at: start, kind: 'test', test: test() },
    );
  }
  return tokens;
}

const MAX_DEPTH = 100;
const OR_QUOTE = 'If it is part of a keyword, put the keyword in quotes.';

const allOf = (tests: Test[]): Test =>
  tests.length === 1 ? tests[0] : (item) => tests.every((test) => test(item));
const anyOf = (tests: Test[]): Test =>
  tests.length === 1 ? tests[0] : (item) => tests.some((test) => test(item));

/** NOT binds tightest, then AND, then OR, then the comma. Throws a message that says where a query is wrong. */
export function parseQuery(text: string, byCategory?: ByCategory): Test {
  checkPattern(text, 'query');
  const tokens = tokensOf(text, byCategory);
  const error = errorsIn(text);
  let next = 0;
  const isAt = (...kinds: (QueryToken['kind'] | undefined)[]) => kinds.includes(tokens[next]?.kind);
  const skip = (kind: QueryToken['kind']) => isAt(kind) && ++next > 0;

  function operand(depth: number): Test {
    const token: QueryToken | undefined = tokens[next++];
    const at = token?.at ?? text.length;
    if (depth > MAX_DEPTH) throw error(at, 'is nested too deeply', `Use at most ${MAX_DEPTH} levels.`);
    if (token?.kind === 'test') return token.test;
    if (token?.kind === 'NOT') {
      const test = operand(depth + 1);
      return (item) => !test(item);
    }
    if (token?.kind !== '(') {
      throw error(at, 'lacks a keyword', 'Write it as in fox AND (snow OR ice) AND NOT night.');
    }
    const test = list(depth + 1);
    if (skip(')')) return test;
    throw error(at, 'has a bracket that is never closed', `Add ")". ${OR_QUOTE}`);
  }

  function conjunction(depth: number): Test {
    const tests = [operand(depth)];
    while (skip('AND') || isAt('test', 'NOT', '(')) tests.push(operand(depth));
    return allOf(tests);
  }

  function alternatives(depth: number): Test {
    const tests = [conjunction(depth)];
    while (skip('OR')) tests.push(conjunction(depth));
    return anyOf(tests);
  }

  function list(depth: number): Test {
    const tests = [alternatives(depth)];
    while (skip(',') && !isAt(')', undefined)) tests.push(alternatives(depth));
    return allOf(tests);
  }

  if (tokens.length === 0)
    throw new Error('The query is empty. Name a keyword, or use path:* for every item.');
  const test = list(0);
  if (next === tokens.length) return test;
  throw error(tokens[next].at, 'has a bracket that was never opened', `Remove it. ${OR_QUOTE}`);
}

/** The keyword as a query that means nothing else. */
export function quoteForQuery(keyword: string): string {
  const isPlain = /^[\p{L}\p{N}]+(?:[ _][\p{L}\p{N}]+)*$/u.test(keyword);
  const hasOwnWord = /\b(?:AND|OR|NOT)\b/.test(keyword) || /\bun(?:captioned|reviewed)\b/i.test(keyword);
  return isPlain && !hasOwnWord ? keyword : `"${keyword.replaceAll('"', '""')}"`;
}
