/** Gives a caption that was cut off its end, and keeps every byte before the cut. */

import { textOf } from '../../captions/caption';
import { captionIn, type Entry } from '../../captions/entry';
import { ENDS_IN_STOP, stopAfter } from '../../captions/text/grammar';
import { isUnfinished } from '../../captions/text/prose-faults';
import { sentencesIn } from '../../compose/writing/clauses';
import type { FileEdits } from '../../protocol/editing';
import { cutIn } from '../audit/training/cut-off';
import type { QueryContext } from '../query-context';

const NO_END = 'Nothing that was written for this picture finishes its last sentence.';
const ELSEWHERE = 'Its caption is kept in several places. Finish it with Suggest Caption.';

/** What a writer is to go on from, in one line, if the caption was cut off. */
export function unfinishedText(entry: Entry, language: string): string | undefined {
  const text = textOf(captionIn(entry, language));
  return cutIn(text) && text.replace(/\s+/g, ' ');
}

/** What a text that begins with `typed` adds, up to the end of the sentence that was cut. */
export function endingOf(typed: string, text: string): string | undefined {
  if (!text.startsWith(typed)) return undefined;
  let whole = '';
  for (const sentence of sentencesIn(text)) if (whole.length <= typed.length) whole += sentence;
  const stopped = ENDS_IN_STOP.test(whole) ? whole : whole + stopAfter(whole);
  return isUnfinished(stopped) ? undefined : stopped.slice(typed.length);
}

export async function placeEnding(
  { indexer }: QueryContext,
  entry: Entry,
  language: string,
  ending: string | undefined,
): Promise<{ edit?: FileEdits; refusal?: string }> {
  if (!ending) return { refusal: NO_END };
  const replace = { from: '$', to: ending.replaceAll('$', '$$$$'), regex: true };
  const edit = { files: [entry.file], language, expects: textOf(entry), replace };
  const { changed, refused } = await indexer.edit({ edits: [edit], dryRun: true });
  if (refused.length > 0) return { refusal: refused[0].message };
  const isExact = changed[0]?.text?.includes(textOf(captionIn(entry, language)) + ending);
  return isExact && changed[0].paths.length === 1 ? { edit } : { refusal: ELSEWHERE };
}
