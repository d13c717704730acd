import type { EditResult, Words } from '../../protocol/editing';
import { counted } from '../../protocol/wording';

/** Enough to judge a batch by, and few enough for the editor to compare at once. */
const SHOWN_ITEMS = 1000;
const SHOWN_REFUSALS = 20;

export type PreviewSide = 'before' | 'after';

/** One side of a batch's comparison. The two differ only in the captions. */
export function previewText(
  title: string,
  { changed, refused, buffers }: EditResult,
  side: PreviewSide,
): string {
  const part = changed.length > SHOWN_ITEMS ? `, of which the first ${SHOWN_ITEMS} are shown` : '';
  const heading = [
    `${title}: ${counted(changed.length, 'caption')} to change${part}.`,
    ...(buffers.length > 0 ? [`${counted(buffers.length, 'unsaved file')} will change in the editor.`] : []),
    'Nothing is written until you choose Apply, above.',
  ];
  const refusals = [
    `${counted(refused.length, 'caption')} cannot be changed:`,
    ...refused.slice(0, SHOWN_REFUSALS).map(({ path, message }) => `  ${path}: ${message}`),
    ...(refused.length > SHOWN_REFUSALS ? [`  and ${refused.length - SHOWN_REFUSALS} more`] : []),
  ];
  const items = changed
    .slice(0, SHOWN_ITEMS)
    .map((item) => [item.file, ...linesOf(side === 'before' ? item.before : item)]);
  const blocks = [heading, ...(refused.length > 0 ? [refusals] : []), ...items];
  return `${blocks.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

function linesOf({ text }: Words): string[] {
  return (text || '(no caption)').split(/\r\n|\r|\n/).map((line) => `  ${line}`);
}
