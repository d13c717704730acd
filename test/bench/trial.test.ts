import { expect, test } from 'vitest';
import { applySplit } from '../../bench/trial';

test('the validation split holds out a tenth of the training pictures, and has no test picture', () => {
  const pictures = Array.from({ length: 50 }, (_, index) => {
    const split = index % 5 === 0 ? ('test' as const) : ('train' as const);
    return { file: `${split}-${index}.jpg`, path: '', split, keywords: [] };
  });
  const validation = applySplit(pictures, 'validation');
  expect(validation.map(({ file }) => file.split('-')[0])).toEqual(Array(40).fill('train'));
  expect(validation.filter(({ split }) => split === 'test')).toHaveLength(4);
});
