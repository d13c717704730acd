import { BARRIER } from '../../protocol/marks';
import type { CaptionEdit } from '../format';
import { checkPattern } from '../limits';
import { ENDS_IN_STOP } from '../text/grammar';
import { COMMA } from '../text/pieces';
import { inTime } from '../time-limit';
import { write } from './layouts';
import {
  isKeyword,
  isSameSequence,
  isSentence,
  readSequence,
  type Sequence,
  withNames,
  withParts,
  withText,
} from './sequence';
import { withKeywordsSet } from './set';

type Replacement = NonNullable<CaptionEdit['replace']>;

const TIME_LIMIT_MS = 1000;
/** A search that cannot take more steps than this needs no time limit, which costs a thread each time. */
const SAFE_STEPS = 1e8;
/** How far before deleted text a gap is looked for. */
const SEAM = 8;
const LONE_STOP = /^(?:[.!?](?=\s|$)|[。！？])/;
const LONE_WEIGHT = /^\(\s*:\s?\d?\.\d+\)$/;

function patternOf({ from, regex, ignoreCase }: Replacement): RegExp {
  if (from === '') throw new Error('Give the text to replace.');
  checkPattern(from);
  const source = regex ? from : from.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  let reason = '';
  // Unicode mode knows \p{L} and emoji, but refuses needless escapes such as \_, which people type.
  for (const mode of ['u', '']) {
    try {
      return new RegExp(source, `g${mode}${ignoreCase ? 'i' : ''}`);
    } catch (error) {
      reason = (error as Error).message.replace(/^.*: /s, '').toLowerCase();
    }
  }
  throw new Error(`"${from}" is not a valid regular expression: ${reason}.`);
}

/** An upper bound on backtracking: each repeat may take any length, and each choice either way. */
function stepsOf(source: string): (length: number) => number {
  if (/\)[*+{]|\\[1-9k]/.test(source)) return () => Number.POSITIVE_INFINITY;
  const syntax = source.replace(/\\./g, '');
  const repeats = syntax.match(/[*+{]/g)?.length ?? 0;
  const choices = syntax.match(/[?|]/g)?.length ?? 0;
  return (length) => (length + 1) ** (repeats + 1) * 2 ** choices;
}

/** Whether the user means the caption's whole text, and not each keyword and sentence: the pattern names a gap. */
function spansParts({ from, regex }: Replacement): boolean {
  if (!regex) return /[,，、;.!?|\n]/.test(from) || BARRIER.test(from);
  return /^[$^]$|[,，、]|\\n/.test(from.replace(/\[\^[^\]]*\]|\{\d*,\d*\}/g, ''));
}

/** The two sides of deleted text, with one gap between them, or none at the edge of a line or before a stop. */
function closedUp(left: string, right: string, isLast: boolean): string {
  const [before] = /[ ,]*$/.exec(left.slice(-SEAM)) as RegExpExecArray;
  const [after] = /^[ ,]*/.exec(right) as RegExpExecArray;
  const head = left.slice(0, left.length - before.length);
  const opensLine = /(?:^|[\r\n])$/.test(head.slice(-1));
  const rest = right.slice(after.length);
  // A sentence that went whole takes its stop along, and a line its line end.
  const stop = (opensLine || /[.!?。！？]$/.test(head.slice(-1))) && LONE_STOP.exec(rest);
  if (stop) return closedUp(left, rest.slice(stop[0].length), isLast);
  if (opensLine && rest === '' && isLast) return head.trimEnd();
  if (opensLine && /^[\r\n]/.test(rest)) return head + rest.replace(head ? /^\r?\n|^\r/ : /^[\r\n]+/, '');
  if (opensLine || head.endsWith('(')) return left + rest;
  if (before === '') return left + right;
  if (rest === '' ? isLast : /^(?:[\r\n)]|[.!?;](?!\w))/.test(rest))
    return head + (before.includes(',') ? after.trimEnd() : '') + rest;
  if (after === '') return left + right;
  return head + (after.includes(',') && !ENDS_IN_STOP.test(head.slice(-SEAM)) ? after : before) + rest;
}

const singleSpaced = (left: string, right: string) =>
  left + (left.endsWith(' ') ? right.replace(/^ +/, '') : right);

/** Puts together a text in which each match stands as itself and its replacement, between NUL characters. */
function mended(marked: string): string {
  const pieces = marked.split('\0');
  let text = pieces[0];
  for (let at = 1; at < pieces.length; at += 3) {
    const [found, put, next] = pieces.slice(at, at + 3);
    if (found === put) text += put + next;
    else if (put === '') text = closedUp(text, next, at + 3 === pieces.length);
    else text = singleSpaced(singleSpaced(text, put), next);
  }
  return text;
}

/** Replaces in each of some texts. After running out of time once, it refuses at once, so a batch ends soon. */
function replacer(replacement: Replacement): (texts: string[]) => string[] {
  const pattern = patternOf(replacement);
  const to = `\0$&\0${replacement.regex ? replacement.to : replacement.to.replaceAll('$', '$$$$')}\0`;
  const steps = stepsOf(pattern.source);
  let isTooSlow = false;
  return (texts) => {
    const run = () => texts.map((text) => mended(text.replace(pattern, to)));
    if (!isTooSlow) {
      if (!replacement.regex || texts.every(({ length }) => steps(length) < SAFE_STEPS)) return run();
      const replaced = inTime(TIME_LIMIT_MS, run);
      if (replaced) return replaced;
      isTooSlow = true;
    }
    throw new Error(
      `The regular expression "${replacement.from}" takes too long: the limit is a second for each caption. Avoid a repeat inside a repeat, as in (a+)+.`,
    );
  };
}

type Replace = ReturnType<typeof replacer>;

const plainText = (sequence: Sequence) => write(sequence, { separator: ', ', newLine: '\n' });

function inWholeText(sequence: Sequence, replace: Replace): Sequence {
  const text = plainText(sequence);
  const body = text.trimEnd();
  const [replaced] = replace([body]);
  return replaced === body ? sequence : readSequence(replaced + text.slice(body.length));
}

function inEachPart(sequence: Sequence, replace: Replace): Sequence {
  const replaced = replace(sequence.parts.map(({ text }) => text));
  const texts = new Map(sequence.parts.map((part, index) => [part, replaced[index].trim()]));
  // What is left of `(a:1.2)` without its `a` is no keyword.
  const named = withNames(sequence, (keyword) => (texts.get(keyword) ?? '').replace(LONE_WEIGHT, ''));
  const sentences = sequence.parts.filter(isSentence).map((sentence) => texts.get(sentence) ?? '');
  const result = withParts(named, (part) => {
    const text = isSentence(part) ? (sentences.shift() ?? '') : part.text;
    return text === part.text || /[\p{L}\p{N}]/u.test(text) ? withText(part, text) : undefined;
  });
  // In plain text a replacement may bring separators of its own, or make a sentence of a keyword.
  const isReread = !sequence.isFields && !sequence.listing && !isSameSequence(sequence, result);
  return isReread ? readSequence(result.parts.length > 0 ? plainText(result) : '') : result;
}

/** A list has no commas of its own, so text is looked for across its keywords as they are shown. */
function acrossList(sequence: Sequence, replace: Replace): Sequence | undefined {
  const keywords = sequence.parts.filter(isKeyword).map(({ text }) => text);
  if (keywords.length === 0 || keywords.some((keyword) => COMMA.test(keyword))) return undefined;
  const [replaced] = replace([keywords.join(', ')]);
  return replaced === keywords.join(', ') ? undefined : withKeywordsSet(sequence, replaced.split(COMMA));
}

export function replacing(replacement: Replacement): (sequence: Sequence) => Sequence {
  const replace = replacer(replacement);
  if (!spansParts(replacement)) return (sequence) => inEachPart(sequence, replace);
  return (sequence) => {
    if (!sequence.isFields && !sequence.listing) return inWholeText(sequence, replace);
    const listed = acrossList(sequence, replace);
    if (!listed) return inEachPart(sequence, replace);
    const inSentences: Replace = (texts) =>
      texts.map((text, index) => (isSentence(listed.parts[index]) ? replace([text])[0] : text));
    return inEachPart(listed, inSentences);
  };
}
