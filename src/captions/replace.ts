import type { CaptionEdit } from './format';
import { checkPattern } from './limits';
import { inTime } from './time-limit';

type Replacement = NonNullable<CaptionEdit['replace']>;

const TIME_LIMIT_MS = 1000;
/** A search that cannot take more steps than this needs no time limit, which costs a thread each time. */
const SAFE_STEPS = 1e8;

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

/** Replaces in each of some texts. After running out of time once, it refuses at once, so a batch ends soon. */
export function replacer(replacement: Replacement): (texts: string[]) => string[] {
  const pattern = patternOf(replacement);
  const to = replacement.regex ? replacement.to : replacement.to.replaceAll('$', '$$$$');
  const steps = stepsOf(pattern.source);
  let isTooSlow = false;
  return (texts) => {
    const run = () => texts.map((text) => text.replace(pattern, to));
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
