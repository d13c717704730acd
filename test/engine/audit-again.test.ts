import { join } from 'node:path';
import sharp from 'sharp';
import { expect, it } from 'vitest';
import { seededRandom } from '../../src/math/index';
import { drawPicture, makeCollection } from '../fixtures/pictures';
import { shard, writeFiles } from '../fixtures/shards';
import { workspace } from '../fixtures/workspace';

const KEYWORDS = ['missing', 'doubtful'];
const CLASSES = ['cat', 'dog', 'owl', 'fox', 'elk', 'eel', 'ant', 'bee', 'yak', 'hen', 'ram', 'cod'];
const ITEMS = 420;

const brief = (findings) => findings.map(({ kind, file, term }) => `${kind} ${file} ${term}`).sort();

/** Enough captions for the screen. Each has its class twice over and a tag by chance, but for those `spoilt`. */
function largeCollection(spoilt) {
  const space = workspace();
  const random = seededRandom(7);
  const centres = CLASSES.map(() => Array.from({ length: 16 }, () => random() - 0.5));
  const vectors = {};
  for (let number = 0; number < ITEMS; number++) {
    const kind = number % CLASSES.length;
    const caption = `${CLASSES[kind]}, wild ${CLASSES[kind]}, tag ${Math.floor(20 * random())}`;
    space.write(`${number}.png`, `${number}`);
    space.write(`${number}.txt`, spoilt[number] ?? caption);
    vectors[`${number}.png`] = centres[kind].map((value) => value + 0.2 * (random() - 0.5));
  }
  writeFiles(join(space.root, 'vectors'), shard('0', vectors));
  return { ...space, open: (options) => space.open({ vectors: join(space.root, 'vectors'), ...options }) };
}

async function watchedAudit(engine) {
  const updates = [];
  const findings = await engine.audit({ kinds: KEYWORDS, onProgress: (update) => updates.push(update) });
  return { findings, told: updates.flatMap((update) => update.findings), checked: updates.at(-1).checked };
}

it('finds through the screen what each caption is found to have alone, and tells it as it comes', async () => {
  const engine = largeCollection({ 0: 'cat, wild cat, owl', 1: 'dog', 14: 'owl, wild owl, eel' }).open();
  const { findings, told, checked } = await watchedAudit(engine);
  expect(brief(findings)).toEqual(['doubtful 0.png owl', 'doubtful 14.png eel', 'missing 1.png wild dog']);
  expect([brief(told), checked]).toEqual([brief(findings), { done: ITEMS, total: ITEMS }]);
  const alone = [];
  for (let number = 0; number < ITEMS; number++) alone.push(...(await engine.auditItem(`${number}.png`)));
  expect(new Set(alone)).toEqual(new Set(findings));
}, 120_000);

it('checks nothing twice, and after an edit only the captions that it touches', async () => {
  const { open, write } = largeCollection({ 0: 'cat, wild cat, owl', 1: 'dog' });
  const first = await watchedAudit(open());
  const engine = open();
  const again = await watchedAudit(engine);
  expect([again.findings, again.checked.total]).toEqual([first.findings, 0]);

  write('0.txt', 'cat, wild cat');
  write('2.txt', 'owl, wild owl, yak');
  await engine.refresh(['0.txt', '2.txt']);
  const edited = await watchedAudit(engine);
  expect(brief(edited.findings)).toEqual(['doubtful 2.png yak', 'missing 1.png wild dog']);
  expect(edited.checked.total).toBeLessThan(ITEMS / 4);
}, 120_000);

it('finds a copy that has come since the last audit, and forgets one that has gone', async () => {
  const { folder, open, write, remove } = workspace();
  const smallCopy = async (family) =>
    sharp(await drawPicture(family, 2))
      .resize(160)
      .webp()
      .toBuffer();
  const copies = async () =>
    (await open().audit({ kinds: ['duplicate'] })).map(({ file, other }) => `${file} ${other}`).sort();
  await makeCollection(folder);
  write('first.webp', await smallCopy('sun'));
  expect(await copies()).toEqual(['first.webp sun-2.png']);
  write('second.webp', await smallCopy('sea'));
  expect(await copies()).toEqual(['first.webp sun-2.png', 'second.webp sea-2.png']);
  remove('first.webp');
  expect(await copies()).toEqual(['second.webp sea-2.png']);
}, 120_000);
