import { isDeepStrictEqual } from 'node:util';
import { attempt } from '../attempt';
import type { Caption } from '../caption';
import { MAX_DOCUMENT_SIZE } from '../documents/kinds';
import { differs, reviseCaption, textsOf } from '../edit/revise';
import { type CaptionEdit, editOnlyCaption, type Format } from '../format';
import { withinLimits } from '../limits';
import { cursorInTags } from './cursor';
import { fieldIn } from './field';
import { lineEndOf, matterOf, quoteAt } from './syntax';
import { withTags } from './write';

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
  if (readsAs(text, wanted)) return { text, caption: wanted };
  throw new Error('Its tags are written in a way that this edit would break. Edit them by hand.');
}

function readsAs(text: string, caption: Caption): boolean {
  return attempt(() => isDeepStrictEqual(frontMatterOf(text).caption, caption)) ?? false;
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
