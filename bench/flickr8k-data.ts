import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { layOutTrial, type Trial } from './trial';

export interface FlickrPicture {
  file: string;
  path: string;
  split: 'train' | 'test';
  captions: string[];
}

/** Flickr8k (Hodosh, Young and Hockenmaier, 2013), from `flickr8k/` in the data directory. */
export function readFlickr8k(data: string): FlickrPicture[] {
  const directory = resolve(data, 'flickr8k');
  const table = join(directory, 'captions.tsv');
  if (!existsSync(table)) throw new Error(`${table} is missing: name the data directory with --data.`);

  const pictures = new Map<string, FlickrPicture>();
  for (const row of readFileSync(table, 'utf8').split(/\r?\n/).filter(Boolean).slice(1)) {
    const [file, split, caption] = row.split('\t');
    if (split !== 'train' && split !== 'test') throw new Error(`${table}: ${file} has no split.`);
    const captions = [...(pictures.get(file)?.captions ?? []), caption];
    pictures.set(file, { file, path: join(directory, 'images', file), split, captions });
  }
  return [...pictures.values()];
}

/** Lays the pictures out for `withSettledEngine`, a sentence a line. Test pictures get no sidecar. */
export function layOutFlickr8k(pictures: FlickrPicture[], name = 'flickr8k'): Trial {
  return layOutTrial({
    name,
    title: 'Flickr8k',
    pictures: pictures.map(({ captions, ...picture }) => ({ ...picture, keywords: [captions.join('\n')] })),
  });
}
