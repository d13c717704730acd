import { stripVTControlCharacters } from 'node:util';
import { readList } from './spans';

const OTHER_NAMES =
  /^(?:robots|llms|app-ads|cmakelists|predefined_classes|requirements[-_.](?:dev|test|docs?|lock).*|unlicense|licen[cs]es?[-_.](?:mit|apache|[al]?gpl|bsd|ofl|cc).*|ofl|third[-_ ]?party[-_ ]?\w*|read[-_ ]?me(?:[-_.].*)?|change[-_]?log)\.txt$|\.license\.txt$/i;
/** Ordinary words, which a picture may be named by. Projects write them in capitals. */
const OTHER_IN_CAPITALS =
  /^(?:LICEN[CS]ES?|COPYING|COPYRIGHT|NOTICES?|AUTHORS|CONTRIBUTORS|CREDITS|ATTRIBUTIONS?)\.(?:txt|TXT)$/;

/** False for the names that text files of other kinds go by, whatever they hold. */
export function isCaptionName(name: string): boolean {
  return name !== '' && !OTHER_NAMES.test(name) && !OTHER_IN_CAPITALS.test(name);
}

const anyOf = (flags: string, ...patterns: RegExp[]) =>
  new RegExp(patterns.map(({ source }) => source).join('|'), flags);

const OTHER_OPENING = anyOf(
  'i',
  /^(?:\{\s*"|\[\s*[{"]|\[\s*\[?\s*-?\d[\d.]*,)/, // JSON
  /^(?:<\?xml|<!doctype|<html|<svg|<annotation|#!\/|#include\b|\/\*|-----BEGIN|WEBVTT|#{1,3} \S)/,
  /^(?:copyright (?:\(c\)|©|\d{4})|spdx-|(?:the )?mit licen[cs]e\s*(?:\(mit\)\s*)?[\r\n])/,
  /^(?:user-agent: ?\S+|(?:https?|ftp):\/\/\S+)\s*(?:[\r\n]|$)/,
  /^(?:[\da-f]{32,128}(?:\s|$)|Traceback \(most recent)/,
);

/** One such line settles it: robots.txt, a generator's settings, Markdown, subtitles. */
const OTHER_LINE =
  /^(?:(?:User-agent|Disallow|Negative prompt): |Steps: \d+, |```|={4}|\d\d:\d\d:\d\d[,.]\d+ -->)/im;

const LEGAL_WORDING =
  /permission is hereby granted|licensed under (?:the|a)|general public license|redistribution and use in|provided ["“]as is|terms and conditions for|public domain dedication/i;

/** Lines that a caption may have one of, but not mostly. */
const TECHNICAL_LINE = anyOf(
  '',
  /^[\w.-]+ ?(?:[=<>~]=|=) ?[\w"'[{/.]/, // a setting or a requirement
  /^[\w .-]+: +(?:[-\d.x]+|true|false|null)$/,
  /^\[?\d{4}[-/]\d\d[-/]\d\d[ T]\d\d:|^\[?(?:INFO|WARN|WARNING|ERROR|DEBUG)\b/,
  /^(?:import|def|class|function|const|let|var|return|if|for) .*[=(){}:;]$|^import \w|^[{}]$|\w\(.*\);$|\) ?\{$/,
  /^\[\w+\]$|^(?:#+|\/\/) |^https?:\/\/|\S\t+\S/,
  /^[^\s,]+\.(?:jpe?g|png|webp|gif|tiff?|bmp)\b/, // a list or table of files
);

// biome-ignore lint/suspicious/noControlCharactersInRegex: they mark binary data and terminal logs
const CONTROL = /[\0-\x08\x0e-\x1f]/;
export const NUMBER = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;
const THREE_NUMBERS = /\d[ \t,]+-?[\d.]{1,24}(?:e-?\d+)?[ \t,]+-?[\d.]/;
const SAMPLE_LINES = 20;
const SAMPLE_COLUMNS = 200;

/** A box or a polygon, perhaps with its label: YOLO, KITTI, DOTA, ICDAR. "2019, 2020" is a list of keywords. */
function isRowOfNumbers(line: string): boolean {
  if (!THREE_NUMBERS.test(line)) return false;
  const fields = line.split(/\s+|,(?=\S)/);
  const numbers = fields.filter((field) => NUMBER.test(field));
  const onlyYears = numbers.every((number) => /^(?:19|20)\d\d$/.test(number));
  return numbers.length >= 4 && numbers.length > fields.length / 2 && !onlyYears;
}

/** Whether the text is something other than a caption: annotations, a licence, code, settings or a log. */
export function isOtherText(whole: string): boolean {
  const text = whole.trim();
  if (CONTROL.test(text)) return true;
  if (OTHER_OPENING.test(text)) return !text.startsWith('[') || !readList(text);
  if (!text.includes('\n') && !text.includes('\r')) {
    return isRowOfNumbers(text.slice(0, SAMPLE_COLUMNS)) || (text.includes('.') && LEGAL_WORDING.test(text));
  }
  if (OTHER_LINE.test(text) || LEGAL_WORDING.test(text)) return true;
  const lines = text.split(/[\r\n]+/, SAMPLE_LINES).map((line) => line.trim().slice(0, SAMPLE_COLUMNS));
  const technical = lines.filter((line) => isRowOfNumbers(line) || TECHNICAL_LINE.test(line)).length;
  return technical >= 2 && technical >= lines.length / 2;
}

/** Throws for a text that a captioner wrote as JSON or Markdown: it is meant as a caption, but is no plain one. */
export function checkStructured(text: string): void {
  const isJson = /^\s*(?:```\w*\s*)?\[?\s*\{\s*"/.test(text) && /: *"(?:\p{L}+,? ){2}\p{L}/u.test(text);
  const isMarkdown = /^\s*(?:#{1,3} \S|```)/.test(text) && /(?:\p{L}+,? ){4}\p{L}/u.test(text);
  if ((!isJson && !isMarkdown) || LEGAL_WORDING.test(text) || /^(?:Steps|User-agent): /im.test(text)) return;
  const form = isJson ? 'JSON' : 'Markdown';
  throw new Error(
    `The caption is written as ${form}, and is neither read nor changed. Save it as plain text.`,
  );
}

/** Throws for a text that would be a caption but for its control characters, as a captioner's piped output has. */
export function checkControls(text: string): void {
  const [control] = CONTROL.exec(text) ?? [];
  if (!control || isOtherText(stripVTControlCharacters(text).split(CONTROL).join(''))) return;
  const code = control.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  const cause = control === '\x1b' ? "a terminal's colour codes" : `a control character (U+${code})`;
  throw new Error(`The caption holds ${cause}, and is neither read nor changed until it is cleaned.`);
}
