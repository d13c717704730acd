import { expect, it } from 'vitest';
import { encodeMeaning, MeaningTables } from '../../src/collection/meaning-table';
import { methodFor } from '../../src/engine/presets';
import { starterWords } from '../../src/engine/starter-words/index';
import { MixedMediaGraph } from '../../src/graph/index';
import { addScaled, normalise, seededRandom } from '../../src/math/index';
import { LIKELY } from '../../src/protocol/editing';
import { Ranking } from '../../src/suggest/ranking/ranking';
import { tune } from '../../src/suggest/tuning/tuning';
import { meaningOf } from '../fixtures/meanings';

const LOOKS = 48;

function mix(...parts) {
  const sum = new Float32Array(parts[0][0].length);
  for (const [vector, scale] of parts) addScaled(sum, vector, scale);
  return normalise(sum);
}

/** A picture has a cosine of about 0.2 with what it shows, and none with other words. */
const pictureOf = (subject, file) =>
  mix([meaningOf(subject), 0.2], [meaningOf('photo'), 0.7], [meaningOf(`file${file}`), 0.7]);

/** Each item is [what it shows, its keywords, what it looks like]. Unless that is given, it looks like no other. */
function collectionOf(items, { known = () => true, settings } = {}) {
  const tokens = { kind: 'tokens' };
  const looks = { kind: 'vectors', dimensions: LOOKS, metric: 'dot', k: 2 };
  const graph = new MixedMediaGraph({ terms: tokens, folder: tokens, words: tokens, text: tokens, looks });
  const meanings = new MeaningTables((file) => file);
  for (const [at, [subject, terms = [], look = `look${at}`]] of items.entries()) {
    const own = meaningOf(`own${at}`).slice(0, LOOKS);
    graph.set(`${at}`, { terms, looks: [mix([meaningOf(look).slice(0, LOOKS), 1], [own, 0.3])] });
    if (known(`${at}`)) meanings.items.add(`${at}`, encodeMeaning(pictureOf(subject, at)));
    for (const term of terms.filter(known)) meanings.terms.add(term, encodeMeaning(meaningOf(term)));
  }
  const options = { experiment: { rankerSettings: settings } };
  const method = methodFor(options, { model: {} }, { looks: new Float32Array(LOOKS).fill(1) }, meanings);
  const ranking = new Ranking(graph, { ...method, fit: tune(graph, method) });
  const chance = (at, term) => ranking.scores(`${at}`, [])[ranking.idOf(term)];
  return { ranking, chance };
}

const many = (count, item) => Array.from({ length: count }, (_, at) => item(at));
const WITHOUT_MEANINGS = { known: () => false };

it('suggests a keyword typed once for pictures that show it, however unlike they look', () => {
  const items = [['heron'], ['boat'], ['heron', ['heron']], ['boat', ['boat']], ['tree', ['tree']]];
  const { chance } = collectionOf(items);
  expect(chance(0, 'heron')).toBeGreaterThan(10 * chance(0, 'boat'));
  expect(chance(1, 'boat')).toBeGreaterThan(10 * chance(1, 'heron'));
  expect(chance(0, 'heron')).toBeGreaterThan(3 * collectionOf(items, WITHOUT_MEANINGS).chance(0, 'heron'));
});

it('does not let one look-alike outweigh what the picture shows', () => {
  const { chance } = collectionOf([
    ['heron', [], 'lake'],
    ['boat', ['boat'], 'lake'],
    ['heron', ['heron']],
    ['tree', ['tree']],
  ]);
  expect(chance(0, 'heron')).toBeGreaterThan(chance(0, 'boat'));
});

it('learns a name and a trigger word from examples, though their meanings fit no picture', () => {
  const dog = (name) => ['dog', ['ohwx', name], name];
  const { chance } = collectionOf([
    ['dog', [], 'rex'],
    ...many(12, (at) => dog(['rex', 'bello', 'luna'][at % 3])),
  ]);
  expect(chance(0, 'ohwx')).toBeGreaterThan(LIKELY);
  expect(chance(0, 'rex')).toBeGreaterThan(0.6);
  expect(chance(0, 'bello')).toBeLessThan(0.2);
});

it('ranks an item that has no meaning yet as it would with no meanings at all', () => {
  const items = [
    ['heron', [], 'lake'],
    ['heron', ['heron'], 'lake'],
    ['boat', ['boat']],
    ['tree', ['tree']],
  ];
  const scores = (known) =>
    collectionOf(items, { known, settings: { tuned: false } }).ranking.scores('0', []);
  expect(scores((key) => key !== '0')).toEqual(scores(() => false));
});

it.each([{}, WITHOUT_MEANINGS])('is not sure of an unlike picture after three look-alikes', (options) => {
  const items = [['tree'], ...many(3, () => ['boat', ['boat'], 'lake']), ...many(20, () => ['tree'])];
  expect(collectionOf(items, options).chance(0, 'boat')).toBeLessThan(0.6);
});

it.each([{}, WITHOUT_MEANINGS])('does not spread a name that a few look-alikes share', (options) => {
  for (const count of [2, 3, 4]) {
    const named = many(count, () => ['dog', ['dog', 'rex'], 'rex']);
    const items = [['tree'], ...named, ...many(10, () => ['tree']), ...many(10, () => ['boat'])];
    expect(collectionOf(items, options).chance(0, 'rex')).toBeLessThan(0.6);
  }
});

it("hides an item's own caption from its priors", () => {
  const others = [
    ['heron', ['heron']],
    ['boat', ['boat']],
    ['tree', ['tree']],
  ];
  const heron = (own) =>
    collectionOf([['heron', own], ...others], { settings: { tuned: false } }).chance(0, 'heron');
  expect(heron(['heron'])).toBeCloseTo(heron(['boat']), 5);
});

it('finds a rare term that the picture shows among many, with meanings on their principal axes', () => {
  const random = seededRandom(1);
  const captioned = many(130, (at) => [
    `word${at % 80}`,
    [`word${at % 80}`, ...many(3, () => `tag${Math.floor(400 * random())}`)],
  ]);
  const { ranking } = collectionOf([['word77'], ...captioned]);
  const scores = [...ranking.scores('0', [])];
  expect(ranking.method.fit.meaningSpace.axes).toHaveLength(64);
  expect(ranking.terms[scores.indexOf(Math.max(...scores))]).toBe('word77');
});

const newWord = (meaning, listed) => ({ word: { text: 'new', meaning, commonness: 1 }, chance: 0.3, listed });

it('leaves the chances of new words alone while there are no captions', () => {
  const { ranking } = collectionOf([['heron'], ['boat']]);
  expect(ranking.newWordScores('0', [], [newWord(meaningOf('heron'))])).toEqual([0.3]);
});

/** What the walk multiplies each word's chance by, for a look-alike of pictures whose captions have the term. */
function raisedBy(term, words, item = ['water', [], 'lake']) {
  const items = [
    item,
    ...many(3, () => ['water', [term], 'lake']),
    ...many(3, (at) => ['boat', [`boat${at}`], 'port']),
  ];
  const [walked, direct] = [0.8, 1].map((restart) =>
    collectionOf(items, { settings: { restart } }).ranking.newWordScores('0', [], words),
  );
  return walked.map((chance, at) => chance / direct[at]);
}

const egret = newWord(mix([meaningOf('heron'), 0.92], [meaningOf('egret'), 0.39]));
const tractor = newWord(meaningOf('tractor'));

it("raises a new word that is near a caption's word in meaning, on a look-alike", () => {
  const [near, far] = raisedBy('heron', [egret, tractor]);
  expect(near).toBeGreaterThan(1.1);
  expect(near).toBeGreaterThan(1.05 * far);
  expect(near).toBeGreaterThan(1.1 * raisedBy('heron', [egret], ['boat', [], 'port'])[0]);
});

it("raises a new word that a caption's word implies, however far apart their meanings are", () => {
  const bird = { word: starterWords().wordFor('bird', meaningOf('bird')), chance: 0.3 };
  expect(raisedBy('heron', [bird])[0]).toBeGreaterThan(1.1 * raisedBy('tractor', [bird])[0]);
});

it('gives a new word the same chance whichever others are asked about', () => {
  expect(raisedBy('heron', [egret, tractor])[0]).toBe(raisedBy('heron', [egret])[0]);
});

it('stays sure of a word that the picture plainly shows once a caption has used it', () => {
  const { chance } = collectionOf([
    ['tiger'],
    ['boat'],
    ['tiger', ['tiger']],
    ...many(9, (at) => [`thing${at}`, [`thing${at}`]]),
  ]);
  expect(chance(0, 'tiger')).toBeGreaterThan(0.95);
  expect(chance(1, 'tiger')).toBeLessThan(0.5);
});

it("fades starter words once captions stop bringing new ones, and a list's words less", () => {
  const chances = (keywordOf) =>
    collectionOf([['heron'], ...many(60, (at) => ['boat', [keywordOf(at)]])]).ranking.newWordScores(
      '0',
      [],
      [newWord(meaningOf('heron')), newWord(meaningOf('heron'), true)],
    );
  const [[growing], [settled, listed]] = [chances((at) => `word${at}`), chances((at) => `word${at % 3}`)];
  expect(settled).toBeLessThan(growing / 5);
  expect(listed).toBeGreaterThan(2 * settled);
});
