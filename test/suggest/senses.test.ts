import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Collection } from '../../src/collection/collection';
import { takeSnapshot } from '../../src/collection/take-snapshot';
import { methodFor } from '../../src/engine/presets';
import { complete } from '../../src/suggest/completion';
import { Ranking } from '../../src/suggest/ranking/ranking';
import { tune } from '../../src/suggest/tuning/tuning';

const LAYOUT = { features: 'offline', k: 10 };
const noise = fc.sample(
  fc.integer({ min: -1000, max: 1000 }).map((n) => n / 1000),
  { seed: 1, numRuns: 997, unbiased: true },
);
let drawn = 0;

/** Near the axis of its kind. */
const vectorOf = (kind, blur = 0.1) =>
  Float32Array.from(
    { length: 16 },
    (_, axis) => Number(axis === kind) + blur * noise[drawn++ % noise.length],
  );

function collectionOf(items) {
  const collection = new Collection(LAYOUT);
  const entries = items.map(({ file, keywords = [], text }) => ({
    file,
    content: file,
    keywords,
    text,
    sentences: [],
    origins: [],
  }));
  collection.update({ entries, removed: [] });
  collection.adopt(takeSnapshot(LAYOUT, entries, (content) => items.find(({ file }) => file === content)));
  const method = methodFor({}, LAYOUT, collection.spreads);
  const fit = tune(collection.graph, method);
  const ranking = new Ranking(collection.graph, { ...method, fit });
  return { collection, best: (file, top = 1) => complete(ranking, { file, top }).map(({ term }) => term) };
}

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

test('photos and sounds both teach a clip', () => {
  const { best } = collectionOf([
    ...times(12, (i) => ({
      file: `${i}.jpg`,
      keywords: [['beach', 'forest', 'street'][i % 3]],
      picture: vectorOf(i % 3),
    })),
    ...times(12, (i) => ({
      file: `${i}.wav`,
      keywords: [['waves', 'birds', 'cars'][i % 3]],
      sound: vectorOf(i % 3),
    })),
    { file: 'a.mp4', picture: vectorOf(1), motion: vectorOf(0), sound: vectorOf(2) },
    { file: 'a.wav', sound: vectorOf(0) },
  ]);
  expect(best('a.mp4', 2).sort()).toEqual(['cars', 'forest']);
  expect(best('a.wav')).toEqual(['waves']);
});

test('clips are told apart by the sense that their captions follow', () => {
  const actions = ['walk', 'jump', 'wave'];
  const clip = (file, scene, action) => ({
    file,
    picture: vectorOf(scene, 0.02),
    motion: vectorOf(action, 0.3),
  });
  const { best } = collectionOf([
    ...times(45, (i) => ({ ...clip(`${i}.mp4`, Math.floor(i / 3), i % 3), keywords: [actions[i % 3]] })),
    ...times(3, (i) => clip(`new${i}.mp4`, i, i)),
  ]);
  expect(times(3, (i) => best(`new${i}.mp4`)[0])).toEqual(actions);
});

test('the words of a text point to the terms of texts that share them, and to a term among them', () => {
  const talks = [
    ['cooking', 'onion', 'pan'],
    ['football', 'goal', 'keeper'],
    ['sailing', 'mast', 'wind'],
  ];
  const { best } = collectionOf([
    ...times(12, (i) => ({
      file: `${i}.mp4`,
      keywords: [talks[i % 3][0]],
      text: ['today', ...talks[i % 3].slice(1)],
    })),
    { file: 'a.mp4', text: ['today', 'keeper'] },
    { file: 'b.mp4', text: ['today', 'sailing'] },
  ]);
  expect([best('a.mp4'), best('b.mp4')]).toEqual([['football'], ['sailing']]);
});

test('sounds that join many pictures call for a space of their own', () => {
  const { collection } = collectionOf(times(60, (i) => ({ file: `${i}.jpg`, picture: vectorOf(i % 3) })));
  expect(collection.indexed.outgrown).toBe(false);
  const sounds = times(3, (i) => ({
    file: `${i}.wav`,
    content: `${i}`,
    description: { sound: vectorOf(i) },
  }));
  collection.update({
    entries: sounds.map(({ file, content }) => ({ file, content, keywords: [], sentences: [], origins: [] })),
    removed: [],
  });
  collection.place(sounds);
  expect(collection.indexed.outgrown).toBe(true);
});
