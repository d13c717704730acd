import {
  COMPARISONS,
  keywordTest,
  MEASURES,
  measureTest,
  pathTest,
  STATES,
  type Test,
  textTest,
} from './tests';

type Sign = '(' | ')' | ',' | 'AND' | 'OR' | 'NOT';
export type QueryToken = { at: number } & ({ kind: Sign } | { kind: 'test'; test: Test });

/** Past this, matching a path could take long. */
const MAX_PATH_STARS = 6;

const either = (table: object) => Object.keys(table).join('|');
const OPERATOR = /(?:AND|OR|NOT)(?=[\s("“]|$)|(?:&&|\|\|)(?=\s|$)/y;
const MINUS = /-(?![\s,)]|$|[_.]+-)/y;
const COMMA = /[,，、]/y;
const FIELD = /(text|path):\s*/iy;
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

export function queryError(text: string, at: number, fault: string, fix: string): Error {
  const near = text.slice(at, at + 20).trim();
  const place = near ? `at character ${at + 1} ("${near}")` : 'at its end';
  return new Error(`The query ${fault} ${place}. ${fix}`);
}

/** Cuts a query into signs and the tests between them. */
export function tokensOf(text: string): QueryToken[] {
  let at = 0;

  function peek(pattern: RegExp, index = at): RegExpExecArray | null {
    pattern.lastIndex = index;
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
      if (followsSpace && STARTS_ANOTHER.some((pattern) => peek(pattern))) break;
      if (peek(COMMA) || peek(/[()]/y)) break;
      at++;
    }
    return text.slice(start, at).trim();
  }

  function value(): [text: string, isQuoted: boolean] {
    const start = at;
    const quoted = take(QUOTED);
    if (!quoted && peek(OPENING_QUOTE)) {
      throw queryError(text, at, 'has a quote that is never closed', 'Add the closing quote.');
    }
    const words = quoted ? (quoted[1]?.replaceAll('""', '"') ?? quoted[2] ?? quoted[3]) : phrase();
    if (words.trim()) return [words, quoted !== null];
    throw queryError(
      text,
      start,
      'has nothing to look for',
      'Write it as in "red fox", text:snow or path:birds.',
    );
  }

  function comparison(name: string, sign: string): Test {
    const number = take(NUMBER);
    if (number) return measureTest(name, sign, Number(number[1]) / Number(number[2] ?? 1));
    throw queryError(
      text,
      at,
      'needs a number',
      `Write it as in ${name}${sign}2, or put a keyword in quotes.`,
    );
  }

  function test(): Test {
    const start = at;
    const state = take(STATE);
    if (state) return STATES[state[0].toLowerCase()];
    const compared = take(COMPARISON);
    if (compared) return comparison(compared[1].toLowerCase(), compared[2]);
    const field = take(FIELD)?.[1].toLowerCase();
    const [words, isQuoted] = value();
    if (field !== 'path') return (field ? textTest : keywordTest)(words, isQuoted);
    if (words.split(/\*+/).length - 1 <= MAX_PATH_STARS) return pathTest(words);
    throw queryError(text, start, 'has too many wildcards', `Use at most ${MAX_PATH_STARS} in a path.`);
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
