/** Decides where a written caption goes among what an item has already. */

import { parseCaption, textOf } from '../../captions/caption';
import { captionIn, type Entry } from '../../captions/entry';
import type { Caption } from '../../captions/index';
import { ENDS_IN_STOP } from '../../captions/text/grammar';
import { COMMA } from '../../captions/text/pieces';
import { asProse } from '../../captions/text/prose';
import { sentenceWords } from '../../captions/text/sentence-terms';
import { LINE_END } from '../../captions/text/style';
import type { FileEdits, Words } from '../../protocol/editing';
import type { QueryContext } from '../query-context';

const HAS_LINES =
  'Its caption has several lines, and trainers read only the first. Add a sentence with Suggest Caption.';
const WOULD_MERGE =
  'Its caption has a sentence that this one would run together with. Remove that first, or use Suggest Caption.';

/** A stop that an edit adds or takes does not make another text of it. */
const wordingOf = (...texts: string[]) => ` ${texts.flatMap(sentenceWords).join(' ')} `;

/** What stays of an item's caption: all but what a batch wrote, and nobody has changed or reviewed since. */
export async function keptWords({ indexer }: QueryContext, entry: Entry, language: string): Promise<Caption> {
  const { keywords, sentences } = captionIn(entry, language);
  const ours = entry.unreviewed ? await indexer.unreviewedProse(entry.file) : [];
  const isKept = (text: string) => !ours.includes(text);
  return { keywords: keywords.filter(isKept), sentences: sentences.filter(isKept) };
}

/** Parts a model's text into the keywords that open it, such as a trigger word, and its prose. */
export function splitOpening(text: string, isKeyword: (piece: string) => boolean) {
  const opening: string[] = [];
  let rest = text;
  for (let end = rest.search(COMMA); end > 0; end = rest.search(COMMA)) {
    const piece = rest.slice(0, end).trim();
    if (!isKeyword(piece)) break;
    opening.push(piece);
    rest = rest.slice(end + 1);
  }
  return { opening, prose: asProse(rest) };
}

/** Why the caption that an edit would leave is no good, if it is not. */
function obstacleIn({ text = '', sentences }: Words, kept: Caption, prose: string): string | undefined {
  if (!wordingOf(text.split(LINE_END)[0]).includes(wordingOf(prose))) return HAS_LINES;
  const own = new Set(sentences.map((sentence) => wordingOf(sentence)));
  return kept.sentences.every((sentence) => own.has(wordingOf(sentence))) ? undefined : WOULD_MERGE;
}

/**
 * The edit that gives an item this text after what it keeps, as a sentence of its own on the first line. There is
 * neither an edit nor a refusal where the item says that already.
 */
export async function placeCaption(
  context: QueryContext,
  entry: Entry,
  { language, kept }: { language: string; kept: Caption },
  { opening, prose }: ReturnType<typeof splitOpening>,
): Promise<{ edit?: FileEdits; refusal?: string }> {
  const caption = captionIn(entry, language);
  if (
    wordingOf(textOf(caption)).includes(wordingOf(prose)) &&
    caption.sentences.length === kept.sentences.length
  )
    return {};
  const isBlank = kept.keywords.length + kept.sentences.length === 0;
  // A few phrases read as keywords. To make a sentence of them would cost the comma after a trigger word.
  const followsKeyword = opening.length + kept.keywords.length > 0 && kept.sentences.length === 0;
  const reading = followsKeyword ? parseCaption(`x, ${prose}`) : undefined;
  const phrases =
    reading?.sentences.length === 0 && !ENDS_IN_STOP.test(prose) ? reading.keywords.slice(1) : [];
  const changesKeywords = phrases.length > 0 || kept.keywords.length < caption.keywords.length;
  const edit: FileEdits = {
    files: [entry.file],
    language,
    expects: textOf(entry),
    set: {
      sentences: phrases.length > 0 ? [] : [...kept.sentences, prose],
      ...(changesKeywords && { keywords: [...kept.keywords, ...phrases] }),
    },
    // Whatever leads a person's caption keeps its place, since it may be a trigger word too.
    ...(isBlank && opening.length > 0 && { add: opening, front: opening }),
  };
  if (isBlank) return { edit };

  const { changed, refused } = await context.indexer.edit({ edits: [edit], dryRun: true });
  const refusal = refused[0]?.message ?? (changed[0] && obstacleIn(changed[0], kept, prose));
  return refusal ? { refusal } : { edit };
}
