import { type Cursor, wordAt } from '../text/cursor';
import { syntaxOf } from './kinds';
import { passageAt } from './passage';
import { readPlaced } from './read';
import type { TextSlot } from './slot';

const DEFINITION = /^ {0,3}\[([^\]\n]+)\]:.*/gm;
const IMPORT = /^import\s+(\w+)\s+from\s.*/gm;

/** The lines elsewhere in a document that say which pictures a passage means. */
function definitionsFor(path: string, passage: string, text: string): string {
  const syntax = syntaxOf(path);
  const words = passage.toLowerCase();
  return (syntax === 'html' ? [] : syntax === 'mdx' ? [DEFINITION, IMPORT] : [DEFINITION])
    .flatMap((pattern) => [...text.matchAll(pattern)])
    .map(([line, name]) => (words.includes(name.toLowerCase()) ? `\n\n${line}` : ''))
    .join('');
}

/** The word at the cursor, if that is in a picture's alt text, title or `figcaption`. */
export function figureCursor(
  path: string,
  text: string,
  offset: number,
): (Cursor & { name: string; escape: TextSlot['escape'] }) | undefined {
  const span = passageAt(path, text, offset);
  if (!span) return undefined;
  const passage = text.slice(span.start, span.end);
  const at = offset - span.start;
  for (const figure of readPlaced(path, passage + definitionsFor(path, passage, text)).figures) {
    const slot = Object.values(figure.slots).find(
      (each) => each && !each.before && !each.after && each.start <= at && at <= each.end,
    );
    if (!slot) continue;
    // A caption may hold tags and entities, whose names are no words.
    if (/<[^<>\s][^<>]*$|&#?\w+$/.test(passage.slice(slot.start, at))) return undefined;
    const sentenceStart = span.start + slot.start;
    const [start, end] = wordAt(passage.slice(slot.start, slot.end), at - slot.start).map(
      (place) => sentenceStart + place,
    );
    return {
      name: figure.image,
      start,
      end,
      typed: text.slice(start, offset),
      inSentence: true,
      keywords: [],
      sentences: [
        ...new Set([figure.alt, figure.caption, figure.title].flatMap((sentence) => sentence || [])),
      ],
      escape: slot.escape,
    };
  }
  return undefined;
}
