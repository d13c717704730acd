import { type Caption, captionOf, parseCaption } from './caption';
import type { CaptionEdit } from './format';
import { holdsOf, reordered } from './marks';
import { isOtherText } from './other-text';
import { readPieces } from './pieces';
import { differs, type Revised, type Revision, reviseCaption } from './revise';
import { readSpans } from './spans';
import { type Draft, draftOf, textOf, withKeywords, withTexts } from './splice';
import { BARRIER, type CaptionStyle, LINE_END, separatorFor } from './style';

function checkKeyword(keyword: string): void {
  if (LINE_END.test(keyword)) throw new Error('A keyword cannot hold a line break.');
  const pieces = readPieces(`${keyword}, `);
  if (
    pieces[0]?.start !== 0 ||
    pieces.at(-1)?.end !== keyword.length ||
    pieces.slice(0, -1).some(({ after }) => after !== 'none')
  ) {
    throw new Error(`"${keyword}" cannot be one keyword, since it holds a separator.`);
  }
}

const textsOf = (list: Revised[]) => list.map(({ text }) => text);
const isSame = (a: string[], b: string[]) =>
  a.length === b.length && a.every((text, index) => text === b[index]);

/** A replacement may join or split sentences, so only their words count. */
const wordsOf = (sentences: string[]) => sentences.join('').replace(/\s+/g, '');

function readsAs(read: Caption | undefined, { keywords, sentences }: Caption): read is Caption {
  if (!read || !isSame(read.keywords, keywords)) return false;
  return isSame(read.sentences, sentences) || wordsOf(read.sentences) === wordsOf(sentences);
}

function byOldIndex(list: Revised[]): (Revised | undefined)[] {
  const old: Revised[] = [];
  for (const revised of list) if (revised.from !== undefined) old[revised.from] = revised;
  return old;
}

/** The draft with what stays of the old caption, each in its old place. */
function withKept(draft: Draft, revision: Revision): Draft {
  const [keywords, sentences] = [byOldIndex(revision.keywords), byOldIndex(revision.sentences)];
  let [keyword, sentence] = [0, 0];
  return withTexts(
    draft,
    ({ span }) => (span.isSentence ? sentences[sentence++] : keywords[keyword++])?.text,
  );
}

/** The new text and what it reads as, or undefined if the edits change nothing. */
export function rewriteCaption(
  text: string,
  edits: CaptionEdit[],
  style: CaptionStyle,
): { text: string; caption: Caption } | undefined {
  if (isOtherText(text)) throw new Error('This file is not a caption, so it was left alone.');
  const spans = readSpans(text);
  const old = captionOf(spans);
  const whole = draftOf(text, spans);
  const revision = reviseCaption(old, edits, BARRIER.test(text) ? holdsOf(whole) : undefined);
  if (!differs(revision, old)) return undefined;
  const intended = { keywords: textsOf(revision.keywords), sentences: textsOf(revision.sentences) };
  if (intended.keywords.length + intended.sentences.length === 0) return { text: '', caption: intended };
  const fresh = revision.keywords.filter(
    ({ text, from }) => from === undefined || text !== old.keywords[from],
  );
  for (const keyword of fresh) checkKeyword(keyword.text);

  const added = fresh.filter(({ from }) => from === undefined);
  const placed = [...byOldIndex(revision.keywords).filter((keyword) => keyword !== undefined), ...added];
  const lineEnd = LINE_END.exec(text)?.[0];
  const draft = spans.length > 0 ? withKept(whole, revision) : { parts: [], tail: lineEnd ?? style.ending };
  const separator = separatorFor(text, spans, style);
  const newLine = lineEnd ?? (style.ending || '\n');
  // The plainest layout comes first. A closing comma marks a list, and a new line ends an unfinished sentence.
  const layouts: [lead: string, separator: string][] = [
    [separator, separator],
    [', ', ', '],
    [newLine, separator],
    [newLine, ', '],
  ];
  for (const [lead, between] of layouts) {
    const longer = withKeywords(draft, textsOf(added), lead, between);
    const ordered = reordered(longer, placed, revision.keywords, between);
    for (const listEnd of ['', ',']) {
      const result = textOf(ordered, listEnd);
      const caption = parseCaption(result);
      if (readsAs(caption, intended)) return result === text ? undefined : { text: result, caption };
    }
  }
  const change = added.length > 0 ? `Adding "${textsOf(added).join('", "')}"` : 'This edit';
  throw new Error(
    `${change} would change what reads as a keyword or a sentence, so the caption was left alone. Edit it by hand.`,
  );
}

/**
 * Makes the edits, changing no other bytes. Gives '' when nothing is left.
 * The result always reads back as intended; where no layout would, this throws.
 */
export function editCaption(text: string, edits: CaptionEdit | CaptionEdit[], style: CaptionStyle): string {
  return rewriteCaption(text, [edits].flat(), style)?.text ?? text;
}
