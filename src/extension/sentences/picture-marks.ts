/**
 * Quick tests for picture markup in a document. They run at every key, so they must not start the engine.
 * They only decide whether to offer something: the engine's parsers decide what is a picture.
 */
import type { Purpose } from '../../protocol/sentences';

/** How far from the cursor a picture's markup is looked for, in characters. */
const REACH = 2000;

const MARKDOWN = /!\[((?:\\.|[^\]\\])*)\](\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\])/g;
const TAG = /<(?:img|Img|IMG|Image)\s(?:"[^"]*"|'[^']*'|[^"'<>])*>/g;
const OPENING = /!\[|<(?:img|image|figcaption)\b|^ {0,3}\[.+\]:/im;

interface FigureMark {
  start: number;
  lacks: Purpose[];
}

const lacking = (has: Record<Purpose, boolean>) => (['alt', 'caption'] as const).filter((one) => !has[one]);

function isInCaptionedFigure(text: string, offset: number): boolean {
  const start = text.lastIndexOf('<figure', offset);
  const end = text.indexOf('</figure', start);
  return start >= 0 && end > offset && /<figcaption[^>]*>(?!\s*<\/figcaption)/.test(text.slice(start, end));
}

/** The pictures whose markup touches a span of the text, and what each lacks. */
export function picturesIn(text: string, start: number, end: number): FigureMark[] {
  const from = Math.max(0, start - REACH);
  const near = text.slice(from, end + REACH);
  const touching = (pattern: RegExp) =>
    [...near.matchAll(pattern)].filter(
      (match) => from + match.index <= end && from + match.index + match[0].length >= start,
    );
  const markdown = touching(MARKDOWN).map(({ 1: alt, 2: target, index }) => ({
    start: from + index,
    lacks: lacking({ alt: alt.trim() !== '', caption: /\s["'(].+["')]\s*\)$/s.test(target) }),
  }));
  const tags = touching(TAG)
    .filter(([tag]) => !/\salt(\s*=\s*(""|'')|\s*\/?>|\s+[^\s=])/i.test(tag.replace(/"[^"]+"/g, '"x"')))
    .map(({ 0: tag, index }) => ({
      start: from + index,
      lacks: lacking({
        alt: /\salt\s*=/i.test(tag),
        caption: /\stitle\s*=/i.test(tag) || isInCaptionedFigure(near, index),
      }),
    }));
  return [...markdown, ...tags];
}

export const mayHavePictures = (text: string) => OPENING.test(text);

/** Whether a picture's markup starts earlier in the cursor's paragraph. */
export function mayBeInPicture(text: string, offset: number): boolean {
  const paragraphs = text.slice(Math.max(0, offset - REACH), offset).split(/\n\s*\n/);
  return OPENING.test(paragraphs.at(-1) ?? '');
}
