import type { Engine } from '../src/protocol/engine';
import { accuracy, f1At5 } from '../src/suggest/tuning/metrics';
import { printTable } from './markdown';
import { rankedCases } from './quality';
import { readSet, type SetOptions } from './sets';
import { layOutTrial, type Trial, withSettledEngine } from './trial';

/** From Pan, Yang, Duygulu and Faloutsos's paper on the Mixed Media Graph, which drew on the same photos. */
const PUBLISHED_ACCURACY = 0.35;
const TABLE_3 = {
  branch: ['birds', 'night', 'owl', 'nest', 'hawk'],
  bridge: ['water', 'arch', 'sky', 'stone', 'boats'],
  cactus: ['saguaro', 'desert', 'sky', 'grass', 'sunset'],
  car: ['tracks', 'street', 'buildings', 'turn', 'prototype'],
  'f-16': ['plane', 'jet', 'sky', 'runway', 'water'],
  market: ['people', 'street', 'food', 'closeup', 'buildings'],
  mushrooms: ['fungus', 'ground', 'tree', 'plants', 'coral'],
  pillars: ['stone', 'temple', 'people', 'sculpture', 'ruins'],
  reefs: ['fish', 'water', 'ocean', 'coral', 'sea'],
  textile: ['pattern', 'background', 'texture', 'designs', 'close-up'],
};

/** The paper's Figures 5 and 6: c at k = 3, and k at c = 0.9. */
const RESTART_SWEEP = [0.1, 0.3, 0.5, 0.65, 0.8, 0.9].map((restart) => ({ k: 3, restart }));
const NEIGHBOUR_SWEEP = [1, 2, 3, 5, 10, 20].map((k) => ({ k, restart: 0.9 }));

export async function paper(options: SetOptions): Promise<void> {
  const set = readSet('corel5k', options);
  const trial = layOutTrial(set);
  console.log(`${set.title}, the paper preset: ${trial.heldOut.length} items scored\n`);
  await withSettledEngine(trial, { preset: 'paper' }, async (engine) => {
    const ours = accuracy(await rankedCases(engine, trial.heldOut));
    console.log(`Accuracy ${ours.toFixed(3)}; published ${PUBLISHED_ACCURACY.toFixed(3)}\n`);
    await printSimilarTerms(engine);
  });
  await printSweep('The restart probability c', trial, RESTART_SWEEP);
  await printSweep('The number of neighbours k', trial, NEIGHBOUR_SWEEP);
}

async function printSimilarTerms(engine: Engine): Promise<void> {
  const vocabulary = new Set((await engine.terms()).map(({ term }) => term));
  const rows = [];
  for (const [term, published] of Object.entries(TABLE_3)) {
    if (!vocabulary.has(term)) continue;
    const ours = (await engine.related(term, published.length)).map((related) => related.term);
    rows.push({ term, published, ours });
  }
  printTable(
    "Similar terms, for those of the paper's Table 3 that this set has",
    [
      { heading: 'Term', cell: (row) => row.term },
      { heading: 'Ours', cell: (row) => row.ours.join(', ') },
      { heading: 'Published', cell: (row) => row.published.join(', ') },
      {
        heading: 'Shared',
        cell: (row) => row.ours.filter((term) => row.published.includes(term)).length,
        align: 'right',
      },
    ],
    rows,
  );
}

async function printSweep(
  title: string,
  trial: Trial,
  methods: { k: number; restart: number }[],
): Promise<void> {
  const rows = [];
  for (const method of methods) {
    const experiment = { featureConfig: { k: method.k }, rankerSettings: { restart: method.restart } };
    const cases = await withSettledEngine(trial, { preset: 'paper', experiment }, (engine) =>
      rankedCases(engine, trial.heldOut),
    );
    rows.push({ ...method, cases });
  }
  printTable(
    title,
    [
      { heading: 'c', cell: (row) => row.restart.toFixed(2), align: 'right' },
      { heading: 'k', cell: (row) => row.k, align: 'right' },
      { heading: 'Accuracy', cell: (row) => accuracy(row.cases).toFixed(3), align: 'right' },
      { heading: 'F1@5', cell: (row) => f1At5(row.cases).toFixed(3), align: 'right' },
    ],
    rows,
  );
}
