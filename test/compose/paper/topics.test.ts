import { expect, it } from 'vitest';
import { annotate, fitTopics } from '../../../src/compose/paper/index';

const vocabulary = (theme) => Array.from({ length: 20 }, (_, n) => `${theme}${n}`);
const regions = (hue, shift = 0) =>
  Array.from({ length: 8 }, (_, n) => Float32Array.of(hue + shift / 100, hue + n / 100));
const documents = Array.from({ length: 60 }, (_, n) => ({
  words: [...vocabulary(n % 2 ? 'sea' : 'wood'), `rare${n}`],
  regions: regions(n % 2, n % 7),
}));
const model = fitTopics(documents);
const themes = (picture) => [...annotate(model, picture).keys()].map((word) => word.replace(/\d+/, ''));

it('gives 15 keywords from the words alone, or from the regions alone', () => {
  expect(themes({ words: ['sea1', 'sea2', 'sea3'], regions: [] })).toEqual(Array(15).fill('sea'));
  expect(themes({ words: [], regions: regions(0) })).toEqual(Array(15).fill('wood'));
  expect(themes({ words: [], regions: regions(1) })).toEqual(Array(15).fill('sea'));
});

it('knows no word that occurs fewer than five times, and no region of another kind', () => {
  expect(themes({ words: ['rare1'], regions: [Float32Array.of(1, 2, 3)] })).toEqual([]);
});

it('fits the same model every time, as data that can be cloned', () => {
  expect(structuredClone(fitTopics(documents))).toEqual(model);
});

it('gives no keywords for an empty collection', () => {
  expect(annotate(fitTopics([]), documents[0]).size).toBe(0);
});
