import type { Span } from '../splice';
import { readPlaced } from './read';
import { oneLine } from './slot';

/** The edit that gives a figure this alt text or caption. A caption is a `figcaption` in a `figure`, or else a title. */
export function fillFigure(
  path: string,
  text: string,
  index: number,
  purpose: 'alt' | 'caption',
  sentence: string,
): Span & { text: string } {
  const figure = readPlaced(path, text).figures[index];
  if (!figure) throw new Error(`${path} has no picture number ${index + 1}.`);
  const { alt, title, figcaption } = figure.slots;
  const slot = purpose === 'alt' ? alt : (figcaption ?? title);
  if (!slot)
    throw new Error(
      `The ${purpose === 'alt' ? 'alt text' : 'title'} of ${figure.image} is computed by code.`,
    );
  const { start, end, before = '', after = '' } = slot;
  return { start, end, text: before + slot.escape(oneLine(sentence)) + after };
}
