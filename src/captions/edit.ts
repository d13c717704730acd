import { type Caption, captionOf, parseCaption } from './caption';
import { isOtherText } from './other-text';
import { readPieces } from './pieces';
import { readSpans } from './spans';
import { keepSpans, textOf, withKeywords } from './splice';
import { type CaptionStyle, LINE_END, separatorFor } from './style';
import { termOf } from './term';

function checkKeyword(keyword: string): void {
  if (keyword === '') throw new Error('A keyword cannot be empty.');
  if (LINE_END.test(keyword)) throw new Error('A keyword cannot hold a line break.');
  const pieces = readPieces(`${keyword}, `);
  if (
    pieces[0]?.start !== 0 ||
    pieces.at(-1)?.end !== keyword.length ||
    pieces.slice(0, -1).some(({ after }) => after !== 'none')
  ) {
    throw new Error(`"${keyword}" cannot be one keyword, since it holds a separator.`);
  }
}

function newKeywords(wanted: string[], present: string[]): string[] {
  if (wanted.length === 0) return [];
  const terms = new Set(present.map(termOf));
  return wanted
    .map((keyword) => keyword.trim())
    .filter((keyword) => {
      const term = termOf(keyword);
      if (terms.has(term)) return false;
      checkKeyword(keyword);
      terms.add(term);
      return true;
    });
}

function readsAs(text: string, intended: Caption): boolean {
  return JSON.stringify(parseCaption(text)) === JSON.stringify(intended);
}

/**
 * Removes terms, then adds those that are absent, changing no other bytes. Gives '' when nothing is left.
 * The result always reads back as intended; where no layout would, this throws.
 */
export function editCaption(
  text: string,
  edit: { add?: string[]; remove?: string[] },
  style: CaptionStyle,
): string {
  if (isOtherText(text)) throw new Error('This file is not a caption, so it was left alone.');
  const spans = readSpans(text);
  const removed = new Set(edit.remove?.map(termOf));
  const kept = spans.filter((span) => span.isSentence || !removed.has(termOf(span.text)));
  const intended = captionOf(kept);
  const added = newKeywords(edit.add ?? [], intended.keywords);
  if (kept.length + added.length === 0) return '';
  if (kept.length === spans.length && added.length === 0) return text;
  intended.keywords = intended.keywords.concat(added);

  const lineEnd = LINE_END.exec(text)?.[0];
  const draft =
    spans.length > 0 ? keepSpans(text, spans, new Set(kept)) : { parts: [], tail: lineEnd ?? style.ending };
  const separator = separatorFor(text, spans, style);
  const newLine = lineEnd ?? (style.ending || '\n');
  // The plainest layout comes first. A closing comma marks a list, and a new line ends an unfinished sentence.
  const layouts: [lead: string, separator: string][] = [
    [separator, separator],
    [', ', ', '],
    [newLine, separator],
    [newLine, ', '],
  ];
  for (const [lead, between] of layouts) {
    for (const listEnd of ['', ',']) {
      const result = textOf(withKeywords(draft, added, lead, between), listEnd);
      if (readsAs(result, intended)) return result;
    }
  }
  const change = added.length > 0 ? `Adding "${added.join('", "')}"` : 'This removal';
  throw new Error(
    `${change} would change what reads as a keyword or a sentence, so the caption was left alone. Edit it by hand.`,
  );
}
