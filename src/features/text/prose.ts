import { stripVTControlCharacters } from 'node:util';

/** What a document is about shows in its first 30,000 words or so. */
const MOST_CHARACTERS = 200_000;

const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\r?\n((?:[^\n]*\n)*?)(?:\1|\.\.\.)[ \t]*(?:\r?\n|$)/;
const TITLE = /^title[ \t]*[:=][ \t]*["']?([^\r\n]*[^\s"'])/im;

/**
 * A parser takes a second a megabyte, and words need no tree. Each pattern is bounded, or takes all that
 * follows an opening that is never closed, so that no text is scanned again and again.
 */
const NOT_PROSE = [
  /^[ \t>]{0,12}(`{3,}|~{3,})[\s\S]*?(?:^[ \t>]{0,12}\1|(?![\s\S]))/gm, // fenced code
  /(?<=\n\r?\n)(?:(?: {4}|\t)(?![ \t]*(?:[-*+]|\d+\.) )(?=.*[=;{}$]).*\r?\n?)+/g, // indented code
  /`+[^`\n]{1,300}`+/g,
  /<!--[\s\S]*?(?:-->|$)|<(script|style|pre|code|math|svg)[\s>][\s\S]*?(?:<\/\1>|$)/gi,
  /^(?:import .*["'];?|export (?:const|default|function) .*| {0,3}\[[^\]^\n]{1,200}\]: .*)$/gm,
  /<\/?[a-z][^<>]{0,2000}>|\{[{%:#][^{}]{0,500}\}+|\$\$[^$]{1,2000}\$\$/gi, // tags, templates, formulas
  /(?<=\])(?:\((?:[^()\n]|\([^()\n]{0,200}\)){0,2000}\)|\[[^[\]\n]{0,200}\])/g, // where a link leads
  /\b(?:(?:https?|ftp|file):\/\/|www\.|mailto:)[!-~]+|(?<![\w.+-])[\w.+-]{1,64}@[\w-]+\.[\w.-]+|&#?\w{1,10};/gi,
];
const MARKS = /[*#>|[\]~\\`]+|(?<![\p{L}\p{N}])_+|(?<!_)_+(?![\p{L}\p{N}_])|!(?=\[)|[-=]{3,}/gu;

/** A document's title and running text, without the rest of its front matter, markup, code or addresses. */
export function proseOf(text: string): string {
  const [matter = '', , fields = ''] = FRONT_MATTER.exec(text.slice(0, MOST_CHARACTERS)) ?? [];
  const body = stripVTControlCharacters(text.slice(matter.length, matter.length + MOST_CHARACTERS));
  const prose = NOT_PROSE.reduce((rest, pattern) => rest.replace(pattern, ' '), body);
  return `${TITLE.exec(fields)?.[1] ?? ''}\n${prose}`.replace(MARKS, ' ').trim();
}
