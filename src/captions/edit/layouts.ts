/** Writes a sequence as text. Only the gaps beside a change are chosen or mended, so that it reads well. */
import { stopAfter, UNSPACED } from '../text/grammar';
import { marked, spelled } from '../text/list-style';
import { endsInAbbreviation } from '../text/pieces';
import { LINE_END } from '../text/style';
import { type CaptionPart, isFinished, isKeyword, isSentence, type Sequence } from './sequence';

/** The separators and closing marks with which a sequence is written. */
export interface TextLayout {
  /** Between keywords, if the text shows none of its own. */
  separator: string;
  newLine: string;
  /** What parts a sentence from a new neighbour, if not the usual comma or space. */
  besideSentence?: 'stop' | 'line';
  /** Whether a comma closes the keywords, which shows that they are a list. */
  closesList?: boolean;
  /** Whether sentences that were given without a full stop get one. */
  closesSentences?: boolean;
}

const OPENING_PUNCTUATION = /^ ?[.。,，、;]/;
const ENDS_IN_SIGN = /[.!?。！？]$/;

/** Whether a list's closing stop would double a keyword's own, as in `k-on!.` */
const isClosedBy = ({ text }: CaptionPart, tail: string) => ENDS_IN_SIGN.test(text) && /^ ?[.。]/.test(tail);

const spaceAfter = (text: string) => (UNSPACED.test(text.slice(-2)) ? '' : ' ');

export const spellingOf = (part: CaptionPart, { listing }: Sequence) =>
  part.isListed && part.source === undefined && isKeyword(part) ? spelled(part.text, listing) : part.text;

function closed(part: CaptionPart): CaptionPart {
  if (!part.isGiven || !isSentence(part) || isFinished(part)) return part;
  return { ...part, text: part.text + stopAfter(part.text), source: undefined };
}

export function write(sequence: Sequence, layout: TextLayout): string {
  const { listing, head, last } = sequence;
  const parts = layout.closesSentences ? sequence.parts.map(closed) : sequence.parts;
  const hasProse = parts.some(isSentence);
  const separator = sequence.separator ?? (hasProse ? ', ' : layout.separator);
  const comma = listing || LINE_END.test(separator) ? ', ' : separator;

  function afterSentence(sentence: CaptionPart, next: CaptionPart): string {
    const space = spaceAfter(sentence.text);
    if (layout.besideSentence === 'line') return layout.newLine;
    // A second space shows that the stop of an abbreviation also ends its sentence.
    if (isFinished(sentence)) return isKeyword(next) && endsInAbbreviation(sentence.text) ? '  ' : space;
    if (!isSentence(next) && layout.besideSentence !== 'stop') return comma;
    return stopAfter(sentence.text) + space;
  }

  function newGap(left: CaptionPart, right: CaptionPart): string {
    if (listing && left.isListed && right.isListed) return listing.separator;
    if (listing && (left.isListed || right.isListed))
      return listing.kind === 'hashtags' ? ' ' : layout.newLine;
    const mark = [left, right].find(({ kind }) => kind === 'mark')?.text;
    if (mark) return mark === '|||' ? ' ' : /\w/.test(mark) ? separator : layout.newLine;
    if (isSentence(left)) return afterSentence(left, right);
    if (isSentence(right) && layout.besideSentence && !(left.isFronted && right.isGiven))
      return layout.besideSentence === 'stop' ? '. ' : layout.newLine;
    // Trainers count a trigger word by the comma after it.
    if (left.isFronted && hasProse && (isSentence(right) || separator === ',')) return ', ';
    return isSentence(right) || listing ? comma : separator;
  }

  /** A gap that has come to follow another part must neither double its stop nor run on from it. */
  function gapBetween(left: CaptionPart, right: CaptionPart): string {
    const { gap, follows } = right;
    if (gap === undefined) return newGap(left, right);
    if (follows === left.text || left.isListed) return gap;
    if (isFinished(left)) return gap.replace(OPENING_PUNCTUATION, '') || spaceAfter(left.text);
    const isParted = /[^ ]/.test(gap) || right.isListed || [left, right].some(({ kind }) => kind === 'mark');
    return isParted || ENDS_IN_SIGN.test(left.text) ? gap : newGap(left, right);
  }

  const lastKeyword = layout.closesList ? parts.findLast(isKeyword) : undefined;
  const body = parts.map((part, index) => {
    const gap = index > 0 ? gapBetween(parts[index - 1], part) + (part.indent ?? '') : '';
    const text = part.isListed ? (part.source ?? marked(spellingOf(part, sequence), listing)) : part.text;
    return gap + text + (part === lastKeyword ? ',' : '');
  });
  const end = parts.at(-1);
  const isOrphaned =
    end !== undefined && end.text !== last && (!isKeyword(end) || isClosedBy(end, sequence.tail));
  return head + body.join('') + (isOrphaned ? sequence.tail.replace(OPENING_PUNCTUATION, '') : sequence.tail);
}

/** The same caption with commas between the items of its list. */
function withCommas(sequence: Sequence, keepsSpelling: boolean): Sequence {
  const parts = sequence.parts.map((part, index, all) => {
    if (!part.isListed) return part;
    const text = keepsSpelling ? spellingOf(part, sequence) : part.text;
    return { ...part, text, isListed: false, gap: all[index - 1]?.isListed ? ', ' : part.gap };
  });
  return { ...sequence, parts, listing: undefined, separator: ', ' };
}

/** The ways to write a sequence, from the least change to the most. */
export function* layoutsOf(sequence: Sequence, plain: TextLayout): Generator<[Sequence, TextLayout]> {
  const { listing, parts } = sequence;
  // Spaces that were asked for must not turn back into the underscores that they replace.
  const wantsSpaces =
    listing?.kind === 'words' &&
    parts.some((part) => part.text !== part.was && spellingOf(part, sequence) === part.was);
  const forms = wantsSpaces ? [] : [sequence];
  // `1girl smile` would be one keyword, so a list with no marks gives way to commas when it must.
  if (listing && (listing.mark === '' || parts.every(({ from }) => from === undefined)))
    forms.push(withCommas(sequence, !wantsSpaces));
  for (const form of forms) {
    yield [form, plain];
    if (form.listing) {
      yield [form, { ...plain, closesSentences: true }];
      continue;
    }
    yield [form, { ...plain, besideSentence: 'stop' }];
    if (form.tail.trim() === '') {
      yield [form, { ...plain, closesList: true }];
      yield [form, { ...plain, besideSentence: 'stop', closesList: true }];
    }
    yield [{ ...form, separator: ', ' }, plain];
    yield [form, { ...plain, closesSentences: true }];
    yield [form, { ...plain, closesSentences: true, besideSentence: 'stop' }];
    yield [form, { ...plain, besideSentence: 'line' }];
    yield [form, { ...plain, closesSentences: true, besideSentence: 'line' }];
  }
}
