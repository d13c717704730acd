import { expect, test } from 'vitest';
import { applySplit, sample } from '../../bench/sets';

test('the validation split holds out a tenth of the training pictures, and has no test picture', () => {
  const pictures = Array.from({ length: 50 }, (_, index) => {
    const split = index % 5 === 0 ? ('test' as const) : ('train' as const);
    return { file: `${split}-${index}.jpg`, path: '', split, keywords: [] };
  });
  const validation = applySplit(pictures, 'validation');
  expect(validation.map(({ file }) => file.split('-')[0])).toEqual(Array(40).fill('train'));
  expect(validation.filter(({ split }) => split === 'test')).toHaveLength(4);
});

test('a sample is part of a larger one with its seed, and differs by seed', () => {
  const pictures = Array.from({ length: 100 }, (_, index) => ({
    file: `${index}.jpg`,
    path: '',
    split: 'train' as const,
    keywords: [],
  }));
  const few = sample(pictures, 5, 'a');
  expect(few).toHaveLength(5);
  expect(sample(pictures, 20, 'a')).toEqual(expect.arrayContaining(few));
  expect(sample(pictures, 5, 'b')).not.toEqual(few);
});
