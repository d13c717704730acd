import { hash } from 'node:crypto';
import { readDemo } from '../scripts/demo-data';
import type { LabelledPicture } from '../scripts/demo-layout';
import { readCorel5k } from './corel5k-data';

export const SET_NAMES = ['corel5k', 'demo'] as const;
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

export function readSet(name: SetName, { split, data, limit, names }: SetOptions): LabelledSet {
  const all = name === 'demo' ? readDemo() : readCorel5k(data ?? '.');
  const pictures = sample(applySplit(all, split), limit ?? all.length, 'limit');
  const title = [
    name === 'demo' ? 'Demo emoji' : 'Corel5k',
    `${split} split`,
    ...(limit ? [`${pictures.length} pictures of it`] : []),
  ].join(', ');
  if (name !== 'demo') return { name, title, pictures };
  if (names) return { name: 'demo-names', title: `${title}, with names`, pictures };
  // The demo's readable names and subfolders give the answers away.
  const unnamed = pictures.map((picture) => ({
    ...picture,
    file: `${hash('sha256', picture.file).slice(0, 12)}.webp`,
  }));
  return { name, title, pictures: unnamed };
}

/** For `validation`, every tenth training picture stands in for the test pictures, which are left out. */
export function applySplit(pictures: LabelledPicture[], split: Split): LabelledPicture[] {
  if (split === 'test') return pictures;
  return pictures
    .filter((picture) => picture.split === 'train')
    .map((picture, index) => ({ ...picture, split: index % 10 === 0 ? 'test' : 'train' }));
}

/** A seeded draw that does not depend on the pictures' names. It is part of any larger one with that seed. */
export function sample(pictures: LabelledPicture[], count: number, seed: string): LabelledPicture[] {
  const lots = pictures.map((_, index) => hash('sha256', `${seed} ${index}`));
  const drawn = new Set(lots.toSorted().slice(0, count));
  return pictures.filter((_, index) => drawn.has(lots[index]));
}
