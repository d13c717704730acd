/** What is wrong, for a trainer, with the words of one caption. */

import { isRefusal, preambleOf } from '../../../captions/text/prose-faults';
import { sentencesIn } from '../../../compose/writing/clauses';
import { BARRIER } from '../../../protocol/marks';
import { quoted } from '../../../protocol/wording';
import type { TrainingFault } from '../../../scan/training-files';
import { clipTokens } from '../../process/programs';
import { cutIn, endedAt } from './cut-off';

/** What kohya's `max_token_length` can be. The first is its default. */
export const TOKEN_LIMITS = [75, 150, 225];
const LONGEST_QUOTE = 48;
/** A tool may have put a trigger word before whatever the model answered. */
const LEAD = /^\s*(?:[^\s,.:!]+(?: [^\s,.:!]+){0,2}, )?/;

const start = (text: string) =>
  quoted(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE).trimEnd()}…` : text);
const end = (text: string) =>
  quoted(text.length > LONGEST_QUOTE ? `…${text.slice(-LONGEST_QUOTE).replace(/^\S* /, '')}` : text);

/** Where a model's answer starts, if it passes a test there. */
const answerAt = (text: string, test: (answer: string) => unknown) =>
  [text.length - text.trimStart().length, LEAD.exec(text)?.[0].length ?? 0].find((at) =>
    test(text.slice(at)),
  );

export function withoutPreamble(text: string): string {
  const at = answerAt(text, preambleOf);
  return at === undefined ? text : text.slice(0, at) + text.slice(at + preambleOf(text.slice(at)).length);
}

/** A model that only declines to name someone goes on to describe them. */
const onlyRefuses = (answer: string) =>
  isRefusal(answer) &&
  !/\b(?:but|however,?) (?:I can (?:tell|describe|say|see)|here|th(?:e|is) (?:image|picture|photo) (?:shows|depicts|features))/i.test(
    answer,
  );

export function refusalFault(text: string): TrainingFault | undefined {
  const at = answerAt(text, onlyRefuses);
  if (at === undefined) return undefined;
  const lead = text.slice(0, at).replace(/[,\s]+$/, '');
  return {
    kind: 'refusal',
    reason: `This is a model's refusal, not a caption: ${start(text.slice(at).trim())}`,
    remedy: {
      label: 'Remove the refusal',
      ...(lead ? { revise: (now) => endedAt(now, lead.length) } : { remove: true }),
    },
  };
}

export function preambleFault(text: string): TrainingFault | undefined {
  const at = answerAt(text, preambleOf);
  if (at === undefined) return undefined;
  const preamble = start(preambleOf(text.slice(at)).trim());
  const isAll = withoutPreamble(text).trim() === '';
  return {
    kind: 'preamble',
    reason: `A model's ${preamble} would be trained on as part of the caption.`,
    remedy: { label: `Remove ${preamble}`, ...(isAll ? { remove: true } : { revise: withoutPreamble }) },
  };
}

/** With `onlyPlain`, the lack of a last stop is no sign. */
export function cutOffFault(text: string, onlyPlain: boolean): TrainingFault | undefined {
  const cut = cutIn(text);
  if (!cut || (onlyPlain && !cut.isPlain)) return undefined;
  return {
    kind: 'cut off',
    reason: `The caption breaks off at ${end(text.trim().replace(/\s+/g, ' '))}.`,
    remedy: {
      label: `Remove ${start(
        text
          .slice(cut.at)
          .replace(/^[,\s]+/, '')
          .trimEnd(),
      )}`,
      revise: (now) => endedAt(now, cutIn(now)?.at ?? now.trimEnd().length),
    },
  };
}

/** CLIP's count, or 0 for a text too short to reach any limit, since a token has at least one byte. */
export const tokensIn = (text: string) =>
  Buffer.byteLength(text) > TOKEN_LIMITS[0] ? clipTokens().countTokens(text) : 0;

/** Where the last sentence ends that fits a limit, or else the last keyword. */
function endWithin(text: string, limit: number): number | undefined {
  const body = text.trimEnd();
  if (tokensIn(body) <= limit) return body.length;
  let length = 0;
  const stops = sentencesIn(body).map((sentence) => (length += sentence.length));
  const commas = [...body.matchAll(/\s*[,，、]/g)].map(({ index }) => index);
  const lastFitting = (ends: number[]) =>
    ends[ends.findIndex((at) => tokensIn(body.slice(0, at)) > limit) - 1];
  return lastFitting(stops) ?? lastFitting([...commas, body.length]);
}

export function tooLongFault(text: string, tokens: number, limit: number): TrainingFault {
  const enough = TOKEN_LIMITS.find((each) => each >= tokens);
  const otherwise = enough ? `Shorten it, or set max_token_length to ${enough}.` : 'No setting holds it all.';
  // Lines and marks part a caption into pieces that are not read in a row.
  const at = /[\r\n]/.test(text.trim()) || BARRIER.test(text) ? undefined : endWithin(text, limit);
  return {
    kind: 'too long',
    other: String(limit),
    reason: `It has ${tokens} tokens, and kohya drops what follows the first ${limit}. ${otherwise}`,
    remedy: at
      ? {
          label: `Remove ${start(
            text
              .slice(at)
              .replace(/^[,\s]+/, '')
              .trimEnd(),
          )}`,
          revise: (now) => endedAt(now, endWithin(now, limit) ?? now.trimEnd().length),
        }
      : undefined,
  };
}
