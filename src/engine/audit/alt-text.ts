import type { Finding } from '../../protocol/audit';
import type { AltFault, Figure } from '../../protocol/sentences';
import { quoted } from '../../protocol/wording';
import { itemAt } from '../../scan/documents/appearances';
import { finding } from './finding';

/** An embedded picture's address is the whole picture. */
const LONGEST_QUOTED = 200;

const shortened = (text: string) =>
  text.length > LONGEST_QUOTED ? `${text.slice(0, LONGEST_QUOTED)}…` : text;

const FAULTS: Record<AltFault, { score: number; reason(image: string, alt: string): string }> = {
  'unnamed link': {
    score: 1,
    reason: (image) =>
      `${image} is all that its link or button shows, and has no alt text to say what it does.`,
  },
  missing: { score: 0.95, reason: (image) => `${image} has no alt text.` },
  placeholder: {
    score: 0.9,
    reason: (image, alt) => `The alt text ${quoted(alt)} does not say what ${image} shows.`,
  },
};

/** The findings of one document. Each is about the document, and has the picture as evidence if that is an item. */
export function altTextFindings(
  items: { has(file: string): boolean },
  path: string,
  figures: Pick<Figure, 'image' | 'line' | 'alt' | 'fault'>[],
): Finding[] {
  const earlier = new Map<string, number>();
  return figures.flatMap(({ image, line, alt = '', fault }) => {
    if (!fault) return [];
    const other = shortened(image);
    const twin = earlier.get(other) ?? 0;
    earlier.set(other, twin + 1);
    const item = itemAt(items, path, image);
    const { score, reason } = FAULTS[fault];
    const found = finding({
      kind: 'alt text',
      file: path,
      path,
      line,
      other,
      score,
      reason: reason(other, shortened(alt)),
      evidence: item === undefined ? [] : [item],
    });
    // A line would not do in the id, since edits move it.
    return { ...found, id: twin > 0 ? `${found.id}-${twin}` : found.id };
  });
}
