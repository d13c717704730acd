/** Edits a caption's text: revises its sequence, and writes it in the plainest layout that reads back as meant. */
import { type Caption, parseCaption } from '../caption';
import type { CaptionEdit } from '../format';
import { checkLength } from '../limits';
import { isQuoted, withoutHash } from '../text/list-style';
import { isOtherText } from '../text/other-text';
import { readPieces } from '../text/pieces';
import { type CaptionStyle, LINE_END } from '../text/style';
import { layoutsOf, spellingOf, type TextLayout, write } from './layouts';
import { revise } from './revise';
import {
  type CaptionPart,
  isKeyword,
  isSameSequence,
  isSentence,
  readSequence,
  type Sequence,
} from './sequence';

function checkKeyword(keyword: string): void {
  const pieces = readPieces(`${keyword}, `);
  if (
    pieces[0]?.start !== 0 ||
    pieces.at(-1)?.end !== keyword.length ||
    pieces.slice(0, -1).some(({ after }) => after !== 'none')
  ) {
    throw new Error(`"${keyword}" cannot be one keyword, since it holds a separator.`);
  }
}

/** A caption with nothing in it yet follows its neighbours, unless it is to be prose. */
function blank(text: string, edits: CaptionEdit[], style: CaptionStyle): Sequence {
  const listing = edits.some(({ set }) => set?.sentences?.length) ? undefined : style.listing;
  const [head, end] = listing?.kind === 'array' ? '[]' : ['', ''];
  return { head, parts: [], tail: end + (LINE_END.exec(text)?.[0] ?? style.ending), listing };
}

const lettersOf = (texts: string[]) => texts.join('').replace(/[^\p{L}\p{N}]/gu, '');
const isNewKeyword = (part: CaptionPart) => isKeyword(part) && part.isGiven && !part.isFronted;

/** Whether these parts of a sequence are among the keywords that were read, in order. */
function hasKeywords(
  { keywords }: Caption,
  sequence: Sequence,
  isWanted: (part: CaptionPart) => unknown,
): boolean {
  let next = 0;
  return sequence.parts.filter(isWanted).every((part) => {
    const spelling = spellingOf(part, sequence);
    // A hashtag that stands alone, or after sentences, starts a list of them.
    const readings = [spelling, withoutHash(spelling)];
    next = keywords.findIndex((keyword, index) => index >= next && readings.includes(keyword)) + 1;
    return next > 0;
  });
}

/**
 * In prose, where keywords end and sentences begin is only our reading, and no reason to change a byte.
 * So there just the text that the edit gave must read as meant.
 */
function readsAsMeant(read: Caption, sequence: Sequence): boolean {
  const sentences = sequence.parts.filter(isSentence);
  const given = sentences.filter(({ isGiven }) => isGiven);
  const prose = lettersOf(read.sentences);
  return (
    hasKeywords(read, sequence, sentences.length > 0 && given.length === 0 ? isNewKeyword : isKeyword) &&
    given.every(({ text }) => prose.includes(lettersOf([text])))
  );
}

function written(sequence: Sequence, plain: TextLayout): { text: string; caption: Caption } {
  // A few words that were given as a sentence may read as keywords, but must not run into the others.
  const givesSentence = sequence.parts.some((part) => isSentence(part) && part.isGiven);
  let nearest: ReturnType<typeof written> | undefined;
  for (const [form, layout] of layoutsOf(sequence, plain)) {
    const text = write(form, layout);
    const caption = parseCaption(text);
    if (!caption) continue;
    if (readsAsMeant(caption, form)) return { text, caption };
    if (givesSentence && layout.closesList) continue;
    if (hasKeywords(caption, form, givesSentence ? isKeyword : isNewKeyword)) nearest ??= { text, caption };
  }
  if (nearest) return nearest;
  const names = sequence.parts.filter(isNewKeyword).map(({ text }) => text);
  if (givesSentence && names.length === 0)
    throw new Error(
      'This text would not read as a sentence there. Write a whole one, or add it as a keyword.',
    );
  throw new Error(
    names.length > 0
      ? `"${names.join('", "')}" would not read as a keyword there, so the caption was left alone. Add it as a sentence, or shorten it.`
      : 'After this edit the file would not read as a caption, so it was left alone.',
  );
}

/** The new text and what it reads as, or undefined if the edits change nothing. */
export function rewriteCaption(text: string, edits: CaptionEdit[], style: CaptionStyle) {
  checkLength(text.length);
  if (isOtherText(text)) throw new Error('This file is not a caption, so it was left alone.');
  const read = readSequence(text);
  const old = read.parts.length > 0 ? read : blank(text, edits, style);
  const sequence = revise(old, edits);
  if (isSameSequence(old, sequence)) return undefined;
  if (sequence.parts.every(({ kind }) => kind === 'mark'))
    return { text: '', caption: { keywords: [], sentences: [] } };
  if (!sequence.listing || !isQuoted(sequence.listing))
    for (const part of sequence.parts) if (isKeyword(part) && part.isGiven) checkKeyword(part.text);

  const lineEnd = LINE_END.exec(text)?.[0];
  const separator = style.separator.replace(LINE_END, (end) => lineEnd ?? end);
  const result = written(sequence, { separator, newLine: lineEnd ?? (style.ending || '\n') });
  return result.text === text ? undefined : result;
}

/** Makes the edits, changing no other bytes. Gives '' when nothing is left, and throws where they cannot be made. */
export function editCaption(text: string, edits: CaptionEdit[], style: CaptionStyle): string {
  return rewriteCaption(text, edits, style)?.text ?? text;
}
