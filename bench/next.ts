import type { LabelledPicture } from '../scripts/demo-layout';
import type { Engine } from '../src/protocol/engine';
import { accuracy } from '../src/suggest/tuning/metrics';
import { printTable } from './markdown';
import { meanOf } from './mean';
import { type QualityOptions, rankedCases } from './quality';
import { type LabelledSet, readSet, type SetName, sample } from './sets';
import { layOutTrial, withSettledEngine } from './trial';

const BUDGET = 60;
const ROUND = 10;
const SCORED = 1500;

type Labelling = (picture: LabelledPicture & { theme?: string }) => string[];
const BY_KEYWORDS: Labelling = ({ keywords }) => keywords;
const BY_THEME: Labelling = ({ theme }) => [`theme ${theme}`];

/** The errors left by captioning the items that `next` chooses, from no captions, beside random ones. */
export async function next(name: SetName, options: QualityOptions & { draws: number }): Promise<void> {
  const set = readSet(name, options);
  const pictures = set.pictures.filter(({ keywords }) => keywords.length > 0);
  const labellings = Object.entries({
    Keywords: BY_KEYWORDS,
    ...(name === 'corel5k' && { Themes: BY_THEME }),
  });
  const captioning = (files: string[], labelling = BY_KEYWORDS): LabelledSet => ({
    ...set,
    pictures: pictures.map((picture) => ({
      ...picture,
      keywords: labelling(picture),
      split: files.includes(picture.file) ? 'train' : 'test',
    })),
  });

  await withSettledEngine(layOutTrial(captioning([])), { preset: options.preset }, async (engine) => {
    const started = performance.now();
    const atOnce = await engine.next(BUDGET);
    console.log(`Choosing ${BUDGET} took ${Math.round(performance.now() - started)} ms.\n`);
    const inRounds: string[] = [];
    while (inRounds.length < BUDGET) {
      inRounds.push(...filesOf(await engine.next(ROUND)));
      await adopt(engine, captioning(inRounds));
    }

    const rows = [];
    for (const [label, labelling] of labellings) {
      const errorsAfter = (files: string[]) => errorsOf(engine, captioning(files, labelling));
      const random: number[] = [];
      for (let draw = 0; draw < options.draws; draw++)
        random.push(await errorsAfter(filesOf(sample(pictures, BUDGET, `${draw}`))));
      const chosen = [await errorsAfter(filesOf(atOnce)), await errorsAfter(inRounds)];
      rows.push({ label, random: meanOf(random, (errors) => errors), chosen });
    }
    const beside = (errors: number, random: number) =>
      `${errors.toFixed(3)} (${(100 * (1 - errors / random)).toFixed(1)}% fewer)`;
    printTable(
      `${set.title}, ${options.preset}: errors (1 − accuracy) on other items after ${BUDGET} captions`,
      [
        { heading: 'Captions', cell: ({ label }) => label },
        { heading: `Random, ${options.draws} draws`, cell: ({ random }) => random.toFixed(3) },
        { heading: 'At once', cell: ({ chosen, random }) => beside(chosen[0], random) },
        { heading: `In rounds of ${ROUND}`, cell: ({ chosen, random }) => beside(chosen[1], random) },
      ],
      rows,
    );
  });
}

const filesOf = (items: { file: string }[]) => items.map(({ file }) => file);

async function adopt(engine: Engine, set: LabelledSet) {
  const trial = layOutTrial(set);
  await engine.refresh(['']);
  return trial;
}

async function errorsOf(engine: Engine, set: LabelledSet): Promise<number> {
  const { heldOut } = await adopt(engine, set);
  await engine.settled();
  return 1 - accuracy(await rankedCases(engine, sample(heldOut, SCORED, 'scored')));
}
