import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { LabelledPicture } from '../scripts/demo-layout';

export interface CorelPicture extends LabelledPicture {
  theme: string;
}

/** Corel5k (Duygulu, Barnard, de Freitas and Forsyth, 2002), from `corel5k/` in the data directory. */
export function readCorel5k(data: string): CorelPicture[] {
  const directory = resolve(data, 'corel5k');
  const labels = join(directory, 'labels.tsv');
  if (!existsSync(labels)) throw new Error(`${labels} is missing: name the data directory with --data.`);

  const [, ...rows] = readFileSync(labels, 'utf8').split(/\r?\n/).filter(Boolean);
  return rows.map((row) => {
    const [file, split, theme, keywords] = row.split('\t');
    if (split !== 'train' && split !== 'test') throw new Error(`${labels}: ${file} has no split.`);
    const path = join(directory, 'images', file);
    return { file, path, split, theme, keywords: keywords.split(', ').filter(Boolean) };
  });
}
