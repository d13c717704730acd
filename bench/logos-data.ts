import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { FlickrPicture } from './flickr8k-data';
import { sample } from './sets';

/** Training folders of logos with long captions, from `logos/` in the data directory. A seeded fifth is the test. */
export function readLogos(data: string): FlickrPicture[] {
  const directory = resolve(data, 'logos');
  if (!existsSync(directory))
    throw new Error(`${directory} is missing: name the data directory with --data.`);
  const files = readdirSync(directory, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.jpg'))
    .sort();
  const withheld = new Set(sample(files, Math.round(files.length / 5), 'withheld'));
  return files.map((file) => ({
    file,
    path: join(directory, file),
    split: withheld.has(file) ? 'test' : 'train',
    captions: [readFileSync(join(directory, file.replace(/jpg$/, 'txt')), 'utf8').trim()],
  }));
}
