import { termOf } from '../../captions/index';
import { spaceAfter, spaceBefore } from '../../captions/insertion';
import { wordAt } from '../../captions/text/cursor';
import { UNSPACED } from '../../captions/text/grammar';
import { opensSentence } from '../../compose/completion/opening';
import { lastSentenceOf } from '../../compose/completion/tokens';
import type { Completions } from '../../protocol/engine';
import { captionIn } from '../../scan/entry';
import type { placeIn } from '../queries/place';
import type { Session } from '../session';
import { completeSentence } from './sentence-completion';
import { sentenceModelFor } from './sentence-models';

type CaptionCursor = NonNullable<Awaited<ReturnType<typeof placeIn>>>;

/** Typed at the cursor, it makes a sentence of any beginning, wherever the file's format allows one. */
const PROBE = 'A thing that is in a place where it is on a Probe';

/** From this share of the captions around an item, sentences or keywords are to be expected in its own. */
const USUAL = 0.5;

/** The words for a cursor that is in a sentence, or where the collection's habits say that one is beginning. */
export function wordsAt(
  session: Session,
  { entry, format, style, cursor, caption: whole, language }: CaptionCursor,
  text: string,
  offset: number,
): { completions: Completions; besideKeywords: boolean } | undefined {
  const model = sentenceModelFor(session.parts.at(entry.file), entry.file, language);
  const caption = captionIn(whole, language);
  if (!model || (!cursor.inSentence && model.habits.sentences < USUAL)) return undefined;
  const probe = format.cursor(text.slice(0, offset) + PROBE + text.slice(offset), offset, style);
  const probed = probe?.sentences.find((sentence) => sentence.includes(PROBE));
  if (!probe?.inSentence || probed === undefined) return undefined;
  const before = probed.slice(0, probed.indexOf(PROBE));
  // Right after a stop, neither a word nor a sentence has begun.
  if (/[.!?]$/.test(before)) return undefined;

  const begun = lastSentenceOf(before);
  const sentences = probe.sentences.filter((sentence) => sentence !== probed);
  const hasKeywords = model.habits.keywords >= USUAL;
  if (!cursor.inSentence) {
    const followsSentence = caption.sentences.some((sentence) => !begun.startsWith(sentence));
    const followsKeyword = probe.keywords.length > 0;
    const context = { hasKeywords, followsSentence, followsKeyword };
    if (!opensSentence(model.corpus, begun, context)) return undefined;
  }

  const keywords = caption.keywords.filter((keyword) => !begun.includes(keyword));
  const found = completeSentence(session, entry, before, { keywords, sentences }, language);
  if (!found) return undefined;
  const { typed } = found;
  const isUnspaced = typed !== probe.typed || UNSPACED.test(typed);
  const start = isUnspaced ? offset - (probe.escape(typed) ?? typed).length : probe.start;
  // The letters after the cursor are another word, unless the likeliest word takes them in.
  const rest = text.slice(offset, wordAt(text, offset)[1]);
  const best = found.items.at(0)?.term ?? '';
  const isOneWord = typed !== '' && !isUnspaced && best.slice(typed.length).endsWith(rest);
  const end = isOneWord ? offset + rest.length : offset;
  const trail = spaceBefore(text.slice(end, end + 2));
  const lead = typed === '' && /[,;:]$/.test(before) ? ' ' : spaceAfter(text.slice(0, start));
  const items = found.items.flatMap((item) => {
    const insert = probe.escape(item.term);
    return insert === undefined ? [] : [{ ...item, insert: insert + trail }];
  });
  const isLast = !/[\p{L}\p{N}]/u.test(probed.slice(before.length + PROBE.length));
  const ghost = isLast && found.ghost && !(typed && lead) ? probe.escape(lead + found.ghost) : undefined;
  return {
    completions: {
      file: entry.file,
      start,
      end,
      lead,
      items,
      inSentence: cursor.inSentence || begun.trim() !== typed,
      ghost,
    },
    besideKeywords: hasKeywords && !cursor.inSentence && start === cursor.start,
  };
}

/** Where captions have both, a first word may also be a keyword, such as a trigger word. */
export function amongKeywords(words: Completions, keywords: Completions): Completions {
  const [first] = words.items;
  const isKeyword = !first || (keywords.items.at(0)?.confidence ?? 0) > first.confidence;
  const [leading, other] = isKeyword ? [keywords, words] : [words, keywords];
  const rows = [...leading.items.entries(), ...other.items.entries()].sort((a, b) => a[0] - b[0]);
  const shown = new Set<string>();
  const items = rows
    .map(([, item]) => item)
    .filter(({ term }) => !shown.has(termOf(term)) && shown.add(termOf(term)));
  return { ...leading, items };
}
