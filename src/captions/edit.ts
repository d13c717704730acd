import { type Caption, captionOf, parseCaption } from './caption';
import type { CaptionEdit } from './format';
import { layoutsOf } from './layouts';
import { checkLength } from './limits';
import { isQuoted } from './listing';
import { holdsOf } from './marks';
import { isOtherText } from './other-text';
import { readPieces } from './pieces';
import { differs, reviseCaption, textsOf } from './revise';
import { readLayout } from './spans';
import { draftOf } from './splice';
import { BARRIER, type CaptionStyle, LINE_END } from './style';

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

const isSame = (a: string[], b: string[]) =>
  a.length === b.length && a.every((text, index) => text === b[index]);

const lettersOf = (sentences: string[]) => sentences.join('').replace(/\s+/g, '');

/** A replacement in sentences may join or split them. Nothing else may. */
function readsAs(read: Caption | undefined, { keywords, sentences }: Caption, old: Caption): read is Caption {
  if (!read || !isSame(read.keywords, keywords)) return false;
  if (isSame(read.sentences, sentences)) return true;
  return !isSame(sentences, old.sentences) && lettersOf(read.sentences) === lettersOf(sentences);
}

/** The new text and what it reads as, or undefined if the edits change nothing. */
export function rewriteCaption(
  text: string,
  edits: CaptionEdit[],
  style: CaptionStyle,
): { text: string; caption: Caption } | undefined {
  checkLength(text.length);
  if (isOtherText(text)) throw new Error('This file is not a caption, so it was left alone.');
  const { spans, listing: own } = readLayout(text);
  const old = captionOf(spans);
  const draft = draftOf(text, spans);
  const revision = reviseCaption(old, edits, BARRIER.test(text) ? holdsOf(draft) : undefined);
  if (!differs(revision, old)) return undefined;
  const sentences = textsOf(revision.sentences);
  if (revision.keywords.length + sentences.length === 0)
    return { text: '', caption: { keywords: [], sentences } };
  const listing = spans.length > 0 ? own : style.listing;
  const fresh = revision.keywords.filter(
    ({ text, from }) => from === undefined || text !== old.keywords[from],
  );
  if (!listing || !isQuoted(listing)) for (const keyword of fresh) checkKeyword(keyword.text);

  for (const layout of layoutsOf({ text, spans, old, draft, listing }, revision, style)) {
    const caption = parseCaption(layout.text);
    if (!readsAs(caption, { keywords: layout.keywords, sentences }, old)) continue;
    return layout.text === text ? undefined : { text: layout.text, caption };
  }
  const added = [...fresh, ...revision.sentences].filter(({ from }) => from === undefined);
  const change = added.length > 0 ? `Adding "${textsOf(added).join('", "')}"` : 'This edit';
  throw new Error(
    `${change} would change what reads as a keyword or a sentence, so the caption was left alone. Edit it by hand.`,
  );
}

/**
 * Makes the edits, changing no other bytes. Gives '' when nothing is left.
 * The result always reads back as intended; where no layout would, this throws.
 */
export function editCaption(text: string, edits: CaptionEdit[], style: CaptionStyle): string {
  return rewriteCaption(text, edits, style)?.text ?? text;
}
