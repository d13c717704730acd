import { hash } from 'node:crypto';
import { readDemo } from '../scripts/demo-data';
import type { LabelledPicture } from '../scripts/demo-layout';
import { readCorel5k } from './corel5k-data';
import { readFlickr8kKeywords } from './flickr8k-keywords';

export const SET_NAMES = ['corel5k', 'flickr8k', 'demo'] as const;
export type SetName = (typeof SET_NAMES)[number];

type Split = 'test' | 'validation';

export interface SetOptions {
  split: Split;
  data?: string;
  limit?: number;
  names?: boolean;
}

export interface LabelledSet {
  name: string;
  title: string;
  pictures: LabelledPicture[];
}

const SETS = {
  corel5k: { folder: 'corel5k', title: 'Corel5k', read: readCorel5k },
  flickr8k: { folder: 'flickr8k-keywords', title: 'Flickr8k as keywords', read: readFlickr8kKeywords },
  demo: { folder: 'demo', title: 'Demo emoji', read: () => readDemo() },
};

export function readSet(name: SetName, { split, data, limit, names }: SetOptions): LabelledSet {
  const all = SETS[name].read(data ?? '.');
  const pictures = sample(applySplit(all, split), limit ?? all.length, 'limit');
  const title = [
    SETS[name].title,
    `${split} split`,
    ...(limit ? [`${pictures.length} pictures of it`] : []),
  ].join(', ');
  if (name !== 'demo') return { name: SETS[name].folder, title, pictures };
  if (names) return { name: 'demo-names', title: `${title}, with names`, pictures };
  // The demo's readable names and subfolders give the answers away.
  const unnamed = pictures.map((picture) => ({
    ...picture,
    file: `${hash('sha256', picture.file).slice(0, 12)}.webp`,
  }));
  return { name, title, pictures: unnamed };
}

/** For `validation`, every tenth training picture stands in for the test pictures, which are left out. */
export function applySplit<Picture extends { split: string }>(pictures: Picture[], split: Split): Picture[] {
  if (split === 'test') return pictures;
  return pictures
    .filter((picture) => picture.split === 'train')
    .map((picture, index) => ({ ...picture, split: index % 10 === 0 ? 'test' : 'train' }));
}

/** A seeded draw that does not depend on the pictures' names. It is part of any larger one with that seed. */
export function sample<Picture>(pictures: Picture[], count: number, seed: string): Picture[] {
  const lots = pictures.map((_, index) => hash('sha256', `${seed} ${index}`));
  const drawn = new Set(lots.toSorted().slice(0, count));
  return pictures.filter((_, index) => drawn.has(lots[index]));
}
