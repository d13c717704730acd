import { printTable } from './markdown';
import { meanOf } from './mean';
import type { QualityOptions } from './quality';
import { readSet, type SetName } from './sets';
import { layOutTrial, withSettledEngine } from './trial';

const CAPTIONED_SHARE = 0.2;
const SCREENFUL = 24;
const TERMS = 40;

/** How much of the first screenful is right, for the commonest terms, with a fifth of the captions. */
export async function candidates(name: SetName, options: QualityOptions): Promise<void> {
  const set = readSet(name, options);
  const truth = new Map(set.pictures.map(({ file, keywords }) => [file, keywords]));
  const trial = layOutTrial(set, CAPTIONED_SHARE);
  const screens = await withSettledEngine(trial, { preset: options.preset }, async (engine) => {
    const screens = [];
    for (const { term } of await engine.terms({ top: TERMS })) {
      const started = performance.now();
      const found = await engine.candidates(term, { kind: 'lacking', top: SCREENFUL });
      screens.push({
        Milliseconds: performance.now() - started,
        'Share right': meanOf(found, ({ file }) => Number(truth.get(file)?.includes(term))),
        'Mean confidence': meanOf(found, ({ confidence }) => confidence),
      });
    }
    return screens;
  });
  printTable(
    `${set.title}, ${options.preset}: the first ${SCREENFUL} candidates, mean over ${TERMS} terms`,
    (['Share right', 'Mean confidence', 'Milliseconds'] as const).map((heading) => ({
      heading,
      cell: (all: typeof screens) => meanOf(all, (screen) => screen[heading]).toPrecision(2),
    })),
    [screens],
  );
}
