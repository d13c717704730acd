/** What a caption server is asked, and the caption in what it answers. */
import { asProse } from '../../captions/text/prose';
import { preambleOf } from '../../captions/text/prose-faults';
import type { Brief } from './brief';
import { maskQuotations } from './clauses';

const MOST_KEYWORDS = 30;
/** So that the prompt fits a small model's context. The first example is always given. */
const EXAMPLE_CHARACTERS = 2000;

function languageLine({ language, style }: Brief): string {
  if (language) return `Write in ${new Intl.DisplayNames('en', { type: 'language' }).of(language)}.`;
  return style.isEnglish ? '' : 'Write in the language of the examples.';
}

function examplesOf({ style }: Brief): string {
  let left = EXAMPLE_CHARACTERS;
  const lines = style.examples.flatMap((example) => {
    const line = left > 0 ? `- ${maskQuotations(example).slice(0, EXAMPLE_CHARACTERS)}` : [];
    left -= example.length;
    return line;
  });
  if (lines.length === 0) return '';
  return [
    'These captions are of other pictures. Follow their style and wording, but take no fact, name or lettering from them:',
    ...lines,
  ].join('\n');
}

export function promptFor(brief: Brief): string {
  const { task, length, keywords, likely, typed, style, instruction } = brief;
  const listed = (label: string, words: string[]) =>
    words.length > 0 ? `${label}: ${words.slice(0, MOST_KEYWORDS).join(', ')}.` : '';
  const beginning = typed || style.opening;
  return [
    examplesOf(brief),
    listed('These keywords are true of this picture', keywords),
    listed('These may be, so use them only if you see them', likely),
    task?.serverInstruction ??
      task?.instruction ??
      `Write a caption for this picture: ${length.isParagraph ? 'one paragraph' : 'one sentence'} of about ${length.words} words.`,
    'Say only what can be seen, and quote lettering only if you can read it clearly.',
    languageLine(brief),
    instruction,
    beginning && `Begin with exactly these words, and go on from them: ${beginning}`,
    'Answer with the text alone, with no introduction and no formatting.',
  ]
    .filter(Boolean)
    .join('\n');
}

/** Some servers leave out the opening tag, and an answer that was cut off has no closing one. */
const THINKING = /^[\s\S]*<\/think(?:ing)?>|<think(?:ing)?>[\s\S]*$/i;
const SPECIAL_TOKEN = /<\|[\w-]+\|>|<\/?(?:s|answer|end_of_\w+)>/g;
const HEADING_OR_FENCE = /^ {0,3}(?:#{1,6} .*\n(?=\s*\S)|#{1,6} |```.*|[-*_]{3,}[ \t]*$)/gm;
const LIST_MARK = /^[ \t]*(?:[-*•>]|\d{1,2}[.)])[ \t]+/gm;
const EMPHASIS = /(?<![\p{L}\p{N}])(\*{1,3}|__|`)(?=\S)([^\n]*?\S)\1(?![\p{L}\p{N}])/gu;
const SIGN_OFF =
  /(?<=[.!?"”] )(?:Let me know|I hope this|Hope this|Would you like|Feel free|\(?Note:|\(\d+ words\)).*$/;
const WRAPPED = /^["“]((?:[^"“”]|(?<=\s)["“][^"“”]*["”])*)["”]\.?$|^'([^']*)'$/;
/** Far more than the longest caption. */
const MOST_CHARACTERS = 8000;

/** One line of plain text, without what a chat model says around a caption. */
export function captionInAnswer(answer: string): string {
  const unmarked = answer
    .replace(THINKING, '')
    .slice(0, MOST_CHARACTERS)
    .replace(SPECIAL_TOKEN, '')
    .replace(HEADING_OR_FENCE, '')
    .replace(LIST_MARK, '')
    .replace(EMPHASIS, '$2');
  const lines = asProse(unmarked);
  const text = lines.slice(preambleOf(lines).length).replace(SIGN_OFF, '').trim();
  const [, double, single] = WRAPPED.exec(text) ?? [];
  return asProse(double ?? single ?? text);
}
