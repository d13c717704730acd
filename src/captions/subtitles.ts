import { stripVTControlCharacters } from 'node:util';
import { parseFragment } from 'parse5';

const TIME = String.raw`(?:\d+:)?\d{1,2}:\d{1,2}(?:[.,:]\d+)?`;
const TIMING = new RegExp(String.raw`^${TIME}\s*--?>\s*${TIME}`);
const ASIDE = /^(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)/;
const RUBY_TEXT = /<rt>[^<]*/g;
const BREAK = /<br ?\/?>|\\[Nn]/g;
/** HTML's and WebVTT's tags, the times within a cue, and the overrides that converters leave from SubStation. */
const MARKUP =
  /<\/?(?:[bciusv]|em|strong|font|span|lang|ruby|rt)(?:[\s.][^<>]*)?>|<\d[\d:.]*>|\{\\[^{}]*\}/gi;
const ENTITY = /&#?\w+;/g;

/** The words of a SubRip or WebVTT file, a line for each that is shown. What is not a cue is passed over. */
export function subtitleText(text: string): string {
  const said: string[] = [];
  let previous: string[] = [];
  for (const cue of cuesOf(text)) {
    const lines = cue.flatMap(plainLines);
    if (lines.length === 0) continue;
    // Live captions roll: a cue repeats the lines that are still on the screen, or adds words to the last.
    let kept = Math.min(lines.length, previous.length);
    while (kept > 0 && !continues(previous.slice(-kept), lines)) kept--;
    if (kept > 0) said[said.length - 1] = lines[kept - 1];
    for (const line of lines.slice(kept)) said.push(line);
    previous = lines.slice(-MAX_ROLLING_LINES);
  }
  return said.join('\n');
}

/** As many as broadcast captions show. */
const MAX_ROLLING_LINES = 4;

function continues(shown: string[], lines: string[]): boolean {
  return shown.every(
    (line, i) => lines[i] === line || (i === shown.length - 1 && lines[i].startsWith(`${line} `)),
  );
}

function cuesOf(text: string): string[][] {
  const lines = text.split(/\r\n|\r|\n/).map((line) => line.trim());
  const isVtt = lines.find(Boolean)?.startsWith('WEBVTT');
  const cues: string[][] = [];
  let cue: string[] | undefined;
  lines.forEach((line, i) => {
    const opensBlock = !lines[i - 1];
    const namesCue = TIMING.test(lines[i + 1] ?? '') && (/^\d+$/.test(line) || (isVtt && opensBlock));
    if (TIMING.test(line)) {
      cue = [];
      cues.push(cue);
    } else if (isVtt && opensBlock && ASIDE.test(line)) cue = undefined;
    else if (line && !namesCue) cue?.push(line);
  });
  return cues;
}

function plainLines(line: string): string[] {
  return stripVTControlCharacters(line)
    .replace(RUBY_TEXT, '')
    .replace(MARKUP, '')
    .split(BREAK)
    .map((part) =>
      part
        .replace(ENTITY, character)
        .replace(/\\h|[\s\u200e\u200f]+/g, ' ')
        .trim(),
    )
    .filter(Boolean);
}

function character(entity: string): string {
  const [node] = parseFragment(entity).childNodes;
  return node && 'value' in node ? node.value : '';
}
