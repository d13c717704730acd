/** Gives a caption the keywords or the sentences that are wanted, with the least change to what it has. */

import { termOf } from '../term';
import { align, type Revised } from './align';
import { renamed } from './keyword-names';
import { appended } from './order';
import {
  type CaptionPart,
  isKeyword,
  isSentence,
  type Sequence,
  withInsertedAfter,
  withInsertedBefore,
  withParts,
  withPlacesTaken,
  withText,
} from './sequence';

const filled = (texts: string[]) => texts.map((text) => text.trim()).filter(Boolean);

export const newKeyword = ({ listing }: Sequence, text: string): CaptionPart => ({
  kind: 'keyword',
  text,
  isGiven: true,
  isListed: listing !== undefined,
});

/**
 * Replaces the parts of one kind. Each wanted part comes with the old one that it is, if any. Old ones take each
 * other's places, a new one goes before the next old one, and `append` places those that come after them all.
 */
function withWanted(
  sequence: Sequence,
  isOfKind: (part: CaptionPart) => boolean,
  wanted: [part: CaptionPart, old?: CaptionPart][],
  append: (sequence: Sequence, parts: CaptionPart[]) => Sequence,
): Sequence {
  const staying = wanted.flatMap(([part, old]) => (old ? [[part]] : []));
  const kept = new Set(wanted.map(([, old]) => old));
  const thinned = withParts(sequence, (part) => (!isOfKind(part) || kept.has(part) ? part : undefined));
  const places = thinned.parts.filter(isOfKind).map((part) => [part]);
  let result = withPlacesTaken(thinned, places, staying);
  let place = -1;
  let waiting: CaptionPart[] = [];
  for (const [part, old] of wanted) {
    if (!old) waiting.push(part);
    else {
      place = result.parts.findIndex((each, index) => index > place && isOfKind(each));
      if (waiting.length > 0) result = withInsertedBefore(result, place, waiting);
      place += waiting.length;
      waiting = [];
    }
  }
  return append(result, waiting);
}

export function withKeywordsSet(sequence: Sequence, names: string[]): Sequence {
  const old = sequence.parts.filter(isKeyword);
  const aligned = align(
    old.map(({ text }) => text),
    filled(names),
    termOf,
  );
  const isOther = ({ text, from }: Revised) => from === undefined || termOf(text) !== termOf(old[from].text);
  // One changed leaf is a correction. Among many, a new keyword must not inherit the parents of an old one.
  const corrects = aligned.length === old.length && aligned.filter(isOther).length === 1;
  const wanted = aligned.map((each): [CaptionPart, CaptionPart?] => {
    const before = each.from === undefined ? undefined : old[each.from];
    const isNew = !before || (before.path && isOther(each) && !corrects);
    return isNew ? [newKeyword(sequence, each.text)] : [renamed(before, each.text), before];
  });
  return withWanted(sequence, isKeyword, wanted, appended);
}

export function withSentencesSet(sequence: Sequence, texts: string[]): Sequence {
  const old = sequence.parts.filter(isSentence);
  const aligned = align(
    old.map(({ text }) => text),
    filled(texts),
  );
  // A sentence that changes its place is the new text of the one that stood there, so a field keeps its own.
  const places = aligned.flatMap(({ from }) => from ?? []).sort((a, b) => a - b);
  const isListed = old.at(-1)?.isListed;
  const wanted = aligned.map(({ text, from }): [CaptionPart, CaptionPart?] => {
    if (from === undefined) return [{ kind: 'sentence', text, isGiven: true, isListed }];
    const before = old[places.shift() as number];
    return [text === before.text ? before : { ...withText(before, text), isGiven: true }, before];
  });
  return withWanted(sequence, isSentence, wanted, (result, parts) => {
    const last = result.parts.findLastIndex(isSentence);
    // A list with marks has to end its text, so a first sentence goes before it.
    if (last < 0 && result.parts[0]?.isListed && result.head === '')
      return withInsertedBefore(result, 0, parts);
    return withInsertedAfter(result, last < 0 ? result.parts.length - 1 : last, parts);
  });
}
