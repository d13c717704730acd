import type { Span } from '../splice';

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
