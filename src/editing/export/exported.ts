import type { Caption } from '../../captions/index';

export type ExportFormat = 'txt' | 'jsonl' | 'csv' | 'spreadsheet' | 'coco' | 'xmp' | 'exiftool';

export interface Exported extends Caption {
  /** Relative to the folder, with `/`. */
  file: string;
  /** Other media files of the item, such as its RAW twin. */
  companions?: string[];
  size?: [width: number, height: number];
}

export const isCaptioned = ({ keywords, sentences }: Caption) => keywords.length + sentences.length > 0;
