/** Reads and edits the tags in a document's front matter. */

import { isDeepStrictEqual } from 'node:util';
import { attempt } from '../attempt';
import type { Caption } from '../caption';
import { MAX_DOCUMENT_SIZE } from '../documents/kinds';
import type { Revised } from '../edit/align';
import { differs, reviseCaption, textsOf } from '../edit/revise';
import { type CaptionEdit, editOnlyCaption, type Format } from '../format';
import { withinLimits } from '../limits';
import type { Span } from '../splice';
import { cursorInTags } from './cursor';
import { fieldIn, placeForField, type TagsField } from './field';
import { lineEndOf, lineStart, type Matter, matterOf, nextLine, quoteAt, spelled } from './syntax';

const replaced = (text: string, { start, end }: Span, by: string) =>
  text.slice(0, start) + by + text.slice(end);

/** The text with these tags, in the form that its field has. Those that stay keep their bytes. */
function withTags(text: string, matter: Matter, field: TagsField | undefined, tags: Revised[]): string {
  const listed = field?.form === 'string' ? undefined : field?.tags;
  const last = listed?.at(-1);
  const quote = (last && quoteAt(text, last.start)) || (matter.syntax === 'toml' ? '"' : '');
  const sources = tags.map(({ text: keyword, from }) => {
    const old = listed?.[from ?? -1];
    if (old?.keyword === keyword) return text.slice(old.start, old.end);
    return spelled(keyword, (old && quoteAt(text, old.start)) || quote);
  });
  const list = `[${sources.join(', ')}]`;
  if (!field) {
    const at = placeForField(text, matter);
    const line = `tags${matter.syntax === 'toml' ? ' =' : ':'} ${list}${lineEndOf(text)}`;
    return replaced(text, { start: at, end: at }, line);
  }
  if (field.form === 'string')
    return replaced(text, field, asString(text, field, tags) ?? list + tail(text, field));
  if (field.tags.length === 0) {
    const end = field.start === field.end ? field.afterKey : field.end;
    return replaced(text, { start: field.afterKey, end }, ` ${list}${tail(text, { ...field, end })}`);
  }
  if (field.form === 'block') return inBlock(text, field, tags, sources);
  return sources.length > 0 ? inFlow(text, field, tags, sources) : replaced(text, field, list);
}

/** A value of several lines ends with its last line break. */
const tail = (text: string, { end }: Span) => (text[end - 1] === '\n' ? lineEndOf(text) : '');

/** Undefined where only a list can hold the tags. */
function asString(text: string, field: TagsField, tags: Revised[]): string | undefined {
  const keywords = tags.map((tag) => tag.text);
  const parting = field.spaced ? /[\s,，、]/ : /[,，、]/;
  if (keywords.length === 0 || keywords.some((keyword) => parting.test(keyword))) return undefined;
  const [first, second] = field.tags;
  // Some programs read a string as one tag, so one tag grows into a list.
  if (!second && keywords.length > 1) return undefined;
  if (second && keywords.length === 1 && /\s/.test(keywords[0])) return undefined;
  const gap = second ? text.slice(first.end, second.start) : '';
  const value = keywords.join(/^ *[ ,，、] *$/.test(gap) ? gap : field.spaced ? ' ' : ', ');
  const quote = quoteAt(text, field.start);
  const isPlain = !quote && keywords.length > 1 && /^[\p{L}\p{N}][^:#\p{C}]*$/u.test(value);
  return (isPlain ? value : spelled(value, quote)) + tail(text, field);
}

function inFlow(text: string, { tags: old }: TagsField, tags: Revised[], sources: string[]): string {
  const gapBefore = (index: number) => text.slice(old[index - 1].end, old[index].start);
  const { start, end } = old[old.length - 1];
  const indent = text.slice(lineStart(text, start), start);
  const onOneLine = old.length > 1 && gapBefore(1) === ',' ? ',' : ', ';
  const usual = indent.trim() === '' ? `,${lineEndOf(text)}${indent}` : onOneLine;
  const joined = sources.map((source, index) => {
    if (index === 0) return source;
    // What follows a tag, such as a comment, stays with it.
    const { from } = tags[index - 1];
    return (from !== undefined && from + 1 < old.length ? gapBefore(from + 1) : usual) + source;
  });
  return replaced(text, { start: old[0].start, end }, joined.join(''));
}

/** A tag's line moves with it, and so do the comments above it, which outlive it. */
function inBlock(
  text: string,
  { tags: old, afterKey }: TagsField,
  tags: Revised[],
  sources: string[],
): string {
  const lines = old.map(({ start, end }) => ({
    start: lineStart(text, start),
    end: nextLine(text, end - 1),
  }));
  const kept = new Set(tags.map(({ from }) => from));
  let left = '';
  const above = lines.map(({ start }, index) => {
    const comments = left + text.slice(lines[index - 1]?.end ?? start, start);
    left = kept.has(index) ? '' : comments;
    return comments;
  });
  const dash = /^[ \t]*- +/.exec(text.slice(lines[0].start, old[0].start))?.[0] ?? '- ';
  const written = tags.map(({ from }, index) => {
    if (from === undefined) return dash + sources[index] + lineEndOf(text);
    const [line, tag] = [lines[from], old[from]];
    return above[from] + text.slice(line.start, tag.start) + sources[index] + text.slice(tag.end, line.end);
  });
  const span = { start: lines[0].start, end: lines[lines.length - 1].end };
  const result = replaced(text, span, written.join('') + left);
  return tags.length > 0 ? result : replaced(result, { start: afterKey, end: afterKey }, ' []');
}

const NO_MATTER =
  'A plain-text document has no place for tags. Rename it to .md, or begin it with front matter between two lines of ---.';
/** Hugo's JSON, Eleventy's `---js`, or fences that are never closed or do not start the file. */
const OTHER_MATTER = /^(?:\{\s*"|---[a-z]+\r?\n|\s*(?:---|\+\+\+)[ \t]*(?:\r\n?|\n)[\w-]+ ?[:=])/;

/** What a document has of front matter, and its tags. Throws a plain message if they cannot be read. */
export function frontMatterOf(text: string) {
  const matter = matterOf(text);
  const field = matter && fieldIn(text, matter);
  const caption: Caption = { keywords: field?.tags.map(({ keyword }) => keyword) ?? [], sentences: [] };
  return { matter, field, caption: withinLimits(caption) };
}

function withEmptyMatter(text: string): string {
  if (OTHER_MATTER.test(text))
    throw new Error('Its front matter is not YAML or TOML between two fences at the very top of the file.');
  return `---${lineEndOf(text)}`.repeat(2) + text;
}

/** The result always reads back as intended; where it would not, this throws. */
function rewrite(old: string, edits: CaptionEdit[], mayStart: boolean) {
  const { caption, field, matter: found } = frontMatterOf(old);
  const revision = reviseCaption(caption, edits);
  if (!differs(revision, caption)) return undefined;
  if (revision.sentences.length > 0) throw new Error('A document has tags, but no caption of sentences.');
  const started = found || !mayStart ? old : withEmptyMatter(old);
  const matter = matterOf(started);
  if (!matter) throw new Error(NO_MATTER);
  const text = withTags(started, matter, field, revision.keywords);
  const wanted = { keywords: textsOf(revision.keywords), sentences: [] };
  if (attempt(() => isDeepStrictEqual(frontMatterOf(text).caption, wanted))) return { text, caption: wanted };
  throw new Error('Its tags are written in a way that this edit would break. Edit them by hand.');
}

const documentFormat = (mayStart: boolean): Format => ({
  kind: 'document',
  maxBytes: MAX_DOCUMENT_SIZE,
  read: (text) => ({ rows: [{ name: '', caption: frontMatterOf(text).caption }] }),

  edit: (text, edits) => editOnlyCaption(text, () => rewrite(text, edits.get('') ?? [], mayStart)),

  cursor: cursorInTags,

  mentions: (text) =>
    (frontMatterOf(text).field?.tags ?? []).map(({ keyword, start, end }) => {
      const quote = text.startsWith(keyword, start) ? 0 : quoteAt(text, start).length;
      return { name: '', keyword, start: start + quote, end: end - quote };
    }),
});

/** A document's keywords are the `tags` of its front matter, or else its `keywords`. */
export const markdownFormat = documentFormat(true);

/** Programs that show plain text would show new front matter too, so it is never given any. */
export const plainDocumentFormat = documentFormat(false);
