/** An item as it is exported: its languages, and its caption as one line. */

import { attempt } from '../../captions/attempt';
import { isCaptioned } from '../../captions/caption';
import { isKeyword, readSequence } from '../../captions/edit/sequence';
import { captionIn, captionsByLanguage, type Entry, type Multilingual } from '../../captions/entry';
import { type Caption, editCaption, styleOf } from '../../captions/index';
import { byLanguage } from '../../captions/language';
import { COMMA } from '../../captions/text/pieces';
import type { ExportFormat } from '../../protocol/editing';
import type { ReadOptions } from '../../scan/files';
import type { Removals } from '../../user-data/removals';

export interface RenderRequest extends ReadOptions {
  format: ExportFormat;
  /** Absolute. */
  out: string;
  removals?: Removals;
}

export const oneLine = (text: string) => text.replace(/\s*[\r\n\u2028\u2029]\s*/g, ' ').trim();

/** Keywords, then sentences. Undefined if a keyword would read as something else. */
function fromFields({ keywords, sentences }: Caption): string | undefined {
  return attempt(() =>
    editCaption('', [{ set: { keywords, sentences: sentences.map(oneLine) } }], styleOf([])),
  );
}

/**
 * The caption as it is written, for a trainer to read. Only a list that trainers cannot split, such as one of
 * hashtags or with a keyword a line, gets commas. Undefined if no text reads back as the caption.
 */
export function captionLine(caption: Caption): string | undefined {
  const { written, keywords } = caption;
  if (written === undefined) return fromFields(caption);
  const { parts, listing, separator = ',' } = readSequence(written);
  if (parts.every(isKeyword) && !written.includes(';;;') && (listing || !COMMA.test(separator)))
    return fromFields(caption) ?? written;
  const isSplit = (keyword: string) => COMMA.test(keyword) && !parts.some(({ text }) => text === keyword);
  return keywords.some(isSplit) ? undefined : written;
}

export interface Exported extends Multilingual, Partial<Pick<Entry, 'embedded' | 'origins'>> {
  /** Relative to the folder, with `/`. */
  file: string;
  /** Other media files of the item, such as its RAW twin. */
  companions?: string[];
  size?: [width: number, height: number];
}

/** Those of the items' captions, the most used first. Never empty. */
export function languagesOf(items: Exported[]): string[] {
  const counts = new Map<string, number>();
  for (const item of items) {
    for (const [language, caption] of captionsByLanguage(item))
      if (isCaptioned(caption)) counts.set(language, (counts.get(language) ?? 0) + 1);
  }
  const ranked = [...counts].sort(([a, m], [b, n]) => n - m || byLanguage(a, b));
  return ranked.length > 0 ? ranked.map(([language]) => language) : [''];
}

/** For a photo's metadata, which holds the keywords of all languages but one description. */
export function withOneDescription(item: Exported): Exported {
  const descriptions = languagesOf([item]).map((language) => captionIn(item, language).sentences);
  return { ...item, sentences: descriptions.find((sentences) => sentences.length > 0) ?? [] };
}
