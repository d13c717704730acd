/** The settings that kohya needs to read a set as it was meant. */

import type { TrainingAdvice } from '../../../protocol/audit';
import { COMMA, counted, listed } from '../../../protocol/wording';
import { extensionOf } from '../../../scan/pairing/file-names';
import { isTrainedOn } from '../../../scan/training-files';
import { lengthOf, type TrainerView } from './training-set';
import { triggerOf } from './triggers';
import { TOKEN_LIMITS } from './wording-faults';

/** A few keywords read as sentences, and shuffling does them no harm. */
const PROSE_SHARE = 0.2;
const CHOICE = /\{[^{}]*\|[^{}]*\}/;

export function adviceFor({ extension, table, subsets }: TrainerView): TrainingAdvice {
  const captions = subsets.flatMap((subset) => subset.captions);
  if (table) {
    const note = `This is a Hugging Face set, with its captions in ${table}. kohya would not find them: for kohya, export them as text files.`;
    return { settings: [], notes: [note] };
  }
  const skipped = captions.map(({ entry }) => entry.file).filter((file) => !isTrainedOn(file));
  const kinds = listed([...new Set(skipped.map(extensionOf))]);
  const notes =
    skipped.length > 0 ? [`kohya does not load ${counted(skipped.length, 'file')} here: ${kinds}.`] : [];
  if (skipped.length === captions.length) return { settings: [], notes };

  const settings: TrainingAdvice['settings'] = [];
  const need = (name: string, value: string | number | boolean, reason: string) =>
    settings.push({ name, value, reason });
  const written = captions.filter(({ text }) => text !== '');
  const having = (pattern: RegExp) => written.filter(({ text }) => pattern.test(text)).length;
  const among = (count: number) => `${count} of ${counted(written.length, 'caption')}`;

  need('caption_extension', extension, 'kohya opens no other file, and its default is .caption.');

  const triggers = subsets.flatMap((subset) => triggerOf(subset) ?? []).filter(({ place }) => place);
  const [barred, joined, choices] = [/\|\|\|/, /;;;/, CHOICE].map(having);
  if (triggers.length > 0 && barred < written.length) {
    const names = listed([...new Set(triggers.map(({ spelling }) => `“${spelling}”`))]);
    const most = Math.max(...triggers.map(({ place = 0 }) => place));
    need('keep_tokens', most, `Keeps ${names} in front when keywords are shuffled or dropped.`);
  }
  if (barred > 0)
    need('keep_tokens_separator', '|||', `Otherwise the mark is trained on, in ${among(barred)}.`);
  if (joined > 0)
    need('secondary_separator', ';;;', `Otherwise the mark is trained on, in ${among(joined)}.`);

  if (subsets.some(({ hasAlternatives }) => hasAlternatives))
    need('enable_wildcard', true, 'Each line is a caption. Otherwise only the first is read.');
  else if (choices > 0) need('enable_wildcard', true, `Picks one of each {a|b}, in ${among(choices)}.`);

  const prose = written.filter(({ entry, text }) => entry.sentences.length > 0 && COMMA.test(text)).length;
  if (prose > PROSE_SHARE * written.length)
    need('shuffle_caption', false, `It would break up the sentences of ${among(prose)} at their commas.`);

  const lengths = subsets.flatMap((subset) => subset.captions.map((caption) => lengthOf(caption, subset)));
  const long = lengths.filter((length) => length > TOKEN_LIMITS[0]);
  if (long.length > 0) {
    const longest = long.reduce((a, b) => Math.max(a, b));
    const limit = TOKEN_LIMITS.find((each) => each >= longest) ?? Math.max(...TOKEN_LIMITS);
    const reason = `The default of ${TOKEN_LIMITS[0]} cuts ${among(long.length)}, and the longest has ${longest}. It is a training option, not a data set's.`;
    need('max_token_length', limit, reason);
  }
  return { settings, notes };
}
