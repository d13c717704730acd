/** The ways in which a model's answer fails to be a caption. The patterns are English; loops show in any language. */
import { ENDS_IN_STOP } from './grammar';
import { sentenceWords } from './sentence-terms';

/** A phrase of so many words is looping once it has come this often in a row. */
const repeatsOf = (words: number) => (words === 1 ? 4 : words < 5 ? 3 : 2);
const LONGEST_LOOP = 40;
/** A loop that varies, as in "a red ball and a blue ball and…", still has few different words. */
const STRETCH = { words: 30, fewestDifferent: 9 };

/** Whether a text says the same words over and over. */
export function hasLoop(text: string): boolean {
  const words = sentenceWords(text);
  for (let period = 1; period <= LONGEST_LOOP; period++) {
    let run = 0;
    for (let at = period; at < words.length; at++) {
      run = words[at] === words[at - period] ? run + 1 : 0;
      if (run >= period * (repeatsOf(period) - 1)) return true;
    }
  }
  for (let end = STRETCH.words; end <= words.length; end++)
    if (new Set(words.slice(end - STRETCH.words, end)).size < STRETCH.fewestDifferent) return true;
  return false;
}

/** No sentence ends in one of these. A capital "A" may be a letter in the picture. */
const DANGLING =
  /(?:(?:^|\s)(?:an?|the|and|or|but|of|with|while|which|whose|its|their|such as|including|featuring)\s?\.?|[,;:(–—])$/;
/** These end a sentence only before a stop. */
const WANTS_MORE = /\s(?:is|are|was|has|have|that|to|for|from|at|as|into|wearing|holding)$/;

/** Whether a text ends, with no mark, in a word that wants another after it. */
export const endsInSmallWord = (text: string) =>
  /\p{L}$/u.test(text) && (DANGLING.test(text) || WANTS_MORE.test(text));

/** Whether a text breaks off. One that merely lacks a full stop does not, unless its earlier sentences have theirs. */
export function isUnfinished(text: string): boolean {
  const trimmed = text.trim();
  if (DANGLING.test(trimmed) || WANTS_MORE.test(trimmed)) return true;
  return !ENDS_IN_STOP.test(trimmed) && /\p{Ll}{4}[.!?]\s+\p{Lu}[^.!?,]*$/u.test(trimmed);
}

const ASSENT = /^(?:sure|certainly|of course|okay|ok|absolutely|alright)(?:[!.]|,(?= (?:here|I)\b))\s*/i;
const ANNOUNCEMENT =
  /^(?:(?:here(?:['’]s| is| are)|below is|I (?:would|will|can))\b[^:\n]{0,100}\b(?:caption|description|alt text|sentence|describe)[^:.\n]{0,100}[:.]|(?:(?:a|the|possible|suggested|short|detailed|image|photo|final) ){0,3}(?:caption|description|alt text|answer|assistant)(?: (?:could be|would be|is))?:)\s*/i;

/** What a model said before the caption, such as "Sure! Here is a caption:". Mostly ''. */
export function preambleOf(text: string): string {
  const assent = ASSENT.exec(text)?.[0] ?? '';
  return assent + (ANNOUNCEMENT.exec(text.slice(assent.length))?.[0] ?? '');
}

const REFUSAL =
  /^(?:(?:I['’]m|I am) (?:\w+ )?(?:sorry|afraid|unable|not able)\b|I apologi[sz]e|(?:sorry|unfortunately),? (?:but |I\b)|as an? (?:AI|(?:large |text-based )?language model)|I (?:cannot|can['’]?t|can not|won['’]t|will not|do not|don['’]t) (?:\w+ )?(?:help|assist|describe|provide|see|view|identify|caption|comply|process|generate|create|fulfil|access|have the ability)|(?:there is |there['’]s )?no (?:image|picture) (?:was |is |has been )?(?:provided|attached)|please (?:provide|upload|attach|share) (?:an?|the) (?:image|picture|photo))/i;

/** Whether a model declined to describe the picture, or says that it saw none. */
export const isRefusal = (text: string) => REFUSAL.test(text.trimStart());
