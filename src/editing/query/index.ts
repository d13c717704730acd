import { checkPattern } from '../../captions/limits';
import type { Test } from './tests';
import { type QueryToken, queryError, tokensOf } from './tokens';

const MAX_DEPTH = 100;
const OR_QUOTE = 'If it is part of a keyword, put the keyword in quotes.';

const allOf = (tests: Test[]): Test =>
  tests.length === 1 ? tests[0] : (item) => tests.every((test) => test(item));
const anyOf = (tests: Test[]): Test =>
  tests.length === 1 ? tests[0] : (item) => tests.some((test) => test(item));

/** NOT binds tightest, then AND, then OR, then the comma. Throws a message that says where a query is wrong. */
export function parseQuery(text: string): Test {
  checkPattern(text, 'query');
  const tokens = tokensOf(text);
  let next = 0;
  const isAt = (...kinds: (QueryToken['kind'] | undefined)[]) => kinds.includes(tokens[next]?.kind);
  const skip = (kind: QueryToken['kind']) => isAt(kind) && ++next > 0;

  function operand(depth: number): Test {
    const token: QueryToken | undefined = tokens[next++];
    const at = token?.at ?? text.length;
    if (depth > MAX_DEPTH)
      throw queryError(text, at, 'is nested too deeply', `Use at most ${MAX_DEPTH} levels.`);
    if (token?.kind === 'test') return token.test;
    if (token?.kind === 'NOT') {
      const test = operand(depth + 1);
      return (item) => !test(item);
    }
    if (token?.kind !== '(') {
      throw queryError(text, at, 'lacks a keyword', 'Write it as in fox AND (snow OR ice) AND NOT night.');
    }
    const test = list(depth + 1);
    if (skip(')')) return test;
    throw queryError(text, at, 'has a bracket that is never closed', `Add ")". ${OR_QUOTE}`);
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
  throw queryError(text, tokens[next].at, 'has a bracket that was never opened', `Remove it. ${OR_QUOTE}`);
}

/** The keyword as a query that means nothing else. */
export function quoteForQuery(keyword: string): string {
  const isPlain = /^[\p{L}\p{N}]+(?:[ _][\p{L}\p{N}]+)*$/u.test(keyword);
  const hasOwnWord = /\b(?:AND|OR|NOT)\b/.test(keyword) || /\bun(?:captioned|reviewed)\b/i.test(keyword);
  return isPlain && !hasOwnWord ? keyword : `"${keyword.replaceAll('"', '""')}"`;
}
