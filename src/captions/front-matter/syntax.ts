/** The fences of YAML and TOML front matter, and the spelling of a keyword between them. */

import type { Span } from '../splice';

const PLAIN = /^[\p{L}\p{N}](?:[\p{L}\p{N}\p{M} _./+'()&-]*[\p{L}\p{N}\p{M}_.+)])?$/u;
/** What some YAML reader would take for a truth value, nothing, a number or a date. */
const TYPED = /^(?:y|n|yes|no|on|off|true|false|null|\d[\d_.+-]*(?:e[-+]?\d+)?|0[xob][\da-f_]+)$/i;

/** A keyword as a YAML or TOML string: in the quotes asked for ('' for none) if it can be, or else in double ones. */
export function spelled(keyword: string, quote: string): string {
  if (quote === '' && PLAIN.test(keyword) && !TYPED.test(keyword)) return keyword;
  return quote === "'" && !/['\p{C}]/u.test(keyword) ? `'${keyword}'` : JSON.stringify(keyword);
}

export const quoteAt = (text: string, offset: number) => /["']/.exec(text.charAt(offset))?.[0] ?? '';

/** The fields between a document's fences, as offsets in its text. `end` is the start of the closing line. */
export interface Matter extends Span {
  syntax: 'yaml' | 'toml';
}

const OPENING = /^(---|\+\+\+)[ \t]*\r?\n/;
const CLOSING = { yaml: /^(?:---|\.\.\.)[ \t]*$/m, toml: /^\+\+\+[ \t]*$/m };
const FIELD = /^[^\s#:=][^:=\n]*(?::(?:\s|$)|=)/m;
const FILLED = /^[ \t]*[^\s#]/m;

/** With `unclosed`, front matter that is still being typed runs to the end of the text. */
export function matterOf(text: string, unclosed = false): Matter | undefined {
  const [opening, fence] = OPENING.exec(text) ?? [];
  if (!opening) return undefined;
  const syntax = fence === '---' ? 'yaml' : 'toml';
  const rest = text.slice(opening.length);
  const length = CLOSING[syntax].exec(rest)?.index ?? (unclosed ? rest.length : undefined);
  if (length === undefined) return undefined;
  // Text between two rules is no front matter.
  const fields = rest.slice(0, length);
  if (FILLED.test(fields) && !FIELD.test(fields)) return undefined;
  return { syntax, start: opening.length, end: opening.length + length };
}

export const lineEndOf = (text: string) => /\r?\n/.exec(text)?.[0] ?? '\n';
export const lineStart = (text: string, offset: number) => text.lastIndexOf('\n', offset - 1) + 1;
export const nextLine = (text: string, offset: number) => text.indexOf('\n', offset) + 1 || text.length;
