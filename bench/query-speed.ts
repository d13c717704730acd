import { programPath } from '../src/engine/process/programs';
import { spread } from '../src/math/index';
import type { Engine } from '../src/protocol/engine';
import { type CaptionKind, type LargeItem, layOutLargeSet } from './large-set';
import { proseWriter } from './long-captions';
import { searchFrom, termsByUse } from './scale-queries';
import { cacheStandIns } from './stand-in-vectors';
import { Stopwatch } from './stopwatch';
import { fetchModels, STORE } from './trial';

interface QuerySpeedOptions {
  data: string;
  count: number;
  captions: CaptionKind;
  store?: string;
}

const TURNS = 8;
/** So much is typed at the start of a caption, and again at its end. */
const TYPED_CHARACTERS = 60;
/** In milliseconds, at 100,000 items. */
const TARGETS = { 'search by text': 200, 'sentence completion': 16 };

/**
 * The time of search, guidance and sentences on a large set, with the `default` preset less its writing model. The
 * engine is the built one, and nothing is written to the set.
 */
export async function querySpeed({ data, count, captions, store = STORE }: QuerySpeedOptions): Promise<void> {
  const { openEngine }: typeof import('../src/engine/library') = require(programPath('library'));
  const set = await layOutLargeSet(data, count, captions);
  await fetchModels();
  await cacheStandIns(data, set, store);
  const options = { folder: set.folder, store, background: true, experiment: { withoutWritingModel: true } };
  const engine = openEngine(options);
  try {
    await engine.settled();
    const watch = new Stopwatch();
    const some = spread(set.items.slice(3), TURNS);
    const terms = await termsByUse(engine, TURNS);
    const texts = some.map(({ keywords }) => `a photo of ${keywords.slice(0, 3).join(' and ')}`);
    const search = (text: string) => engine.search({ text }, { top: 20 });

    await watch.each('search by text, loading the model', ['a quiet harbour'], search);
    await watch.each('search by text', texts, search);
    await watch.each('search by a word', terms, search);
    for (const item of some.slice(0, TURNS / 2)) await searchFrom(engine, watch, item, set.items);
    await watch.each('next', [20, 20], (top) => engine.next(top));
    await watch.each('candidates', terms, (term) => engine.candidates(term, { kind: 'lacking', top: 40 }));
    await watch.each('similar terms', terms, (term) => engine.related(term, 10));
    if (captions === 'prose') await typeProse(engine, watch, some, proseWriter(data));
    await watch.each('preparing a sentence', spread(set.items.slice(5), TURNS), ({ file }) =>
      engine.describe(file, 3),
    );
    watch.print(`${count} items with ${captions} captions, in ms`, TARGETS);
  } finally {
    await engine.close();
  }
}

/** Types a caption that the set does not have, key by key. */
async function typeProse(
  engine: Engine,
  watch: Stopwatch,
  items: LargeItem[],
  write: ReturnType<typeof proseWriter>,
): Promise<void> {
  for (const [turn, { file, keywords }] of items.entries()) {
    const caption = write(keywords, 2 ** 30 + turn);
    for (const start of [0, caption.length - TYPED_CHARACTERS])
      for (let length = start; length < start + TYPED_CHARACTERS; length++) {
        const part = length === 0 ? 'first on an item' : start === 0 ? 'first words' : 'after 140 words';
        await watch.time(['sentence completion', `sentence completion, ${part}`], () =>
          engine.complete(file, caption.slice(0, length)),
        );
      }
  }
}
