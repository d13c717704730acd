import { writeFileSync } from 'node:fs';
import { detailsFor, searchableIn } from '../src/engine/search/searchable';
import { Session } from '../src/engine/session';
import { paperSearch } from '../src/retrieval/paper/index';
import { minePatterns } from '../src/retrieval/patterns';
import type { Searchable } from '../src/retrieval/query';
import { search as ours, type PastSearches } from '../src/retrieval/search';
import type { CorelPicture } from './corel5k-data';
import { printTable } from './markdown';
import { meanOf } from './mean';
import type { QualityOptions } from './quality';
import { simulationRandom } from './random';
import { precisionPlot } from './search-plot';
import { type Marker, PAGE, PAGES, type Searcher, simulate } from './search-sessions';
import { type LabelledSet, readSet, sample } from './sets';
import { checkModels, fetchModels, layOutTrial, STORE } from './trial';

const LOGGED = 500;
const SLIP_RATE = 0.1;
/** The first methods of the table are also plotted. */
const PLOTTED = 8;

/** The relevant pictures found in four pages, on Corel5k's themes with no captions. */
export async function search(options: QualityOptions & { plot?: string }): Promise<void> {
  const set = readSet('corel5k', options);
  const pictures = await indexed(set, options);
  const themeOf = new Map((set.pictures as CorelPicture[]).map(({ file, theme }) => [file, theme]));
  const themes = pictures.files.map((file) => themeOf.get(file));
  const startsOf = (split: string, count?: number) =>
    sample(
      set.pictures.filter((picture) => picture.split === split),
      count ?? Infinity,
      'search',
    ).flatMap(({ file }) => pictures.positions.get(file) ?? []);

  const random = simulationRandom();
  const slipping: Marker = (relevant) => relevant !== random() < SLIP_RATE;
  const oursWith =
    (memory?: PastSearches): Searcher =>
    (query) =>
      ours(pictures, query, memory);
  const remembered = (marker?: Marker): PastSearches => {
    const log = startsOf('train', LOGGED).map(
      (start) => simulate(pictures, themes, start, oursWith(), marker).session,
    );
    return { log, patterns: minePatterns(pictures, log) };
  };
  const [sound, slipped, misleading] = [undefined, slipping, () => random() < 0.5].map(remembered);
  const none = { move: false, reweight: false, expand: false };
  const paper =
    (parts = {}, memory?: PastSearches): Searcher =>
    (query) =>
      paperSearch(pictures, query, memory?.patterns, parts);

  const methods: [label: string, searcher: Searcher, marker?: Marker][] = [
    ['Ours, with the log', oursWith(sound)],
    ['Ours', oursWith()],
    ['The paper, with the log', paper({}, sound)],
    ['The paper', paper()],
    ['Moving the query point', paper({ ...none, move: true })],
    ['Reweighting features', paper({ ...none, reweight: true })],
    ['Expanding the query', paper({ ...none, expand: true })],
    ['No feedback', paper(none)],
    ['Ours, with the log but not its patterns', oursWith({ log: sound.log })],
    ['Ours, a tenth of logged marks wrong', oursWith(slipped)],
    ['Ours, a tenth of all marks wrong', oursWith(slipped), slipping],
    ['Ours, a tenth of marks wrong, no log', oursWith(), slipping],
    ['Ours, with a log of random marks', oursWith(misleading)],
  ];
  const queries = startsOf('test');
  const rows = methods.map(([label, searcher, marker]) => {
    const runs = queries.map((start) => simulate(pictures, themes, start, searcher, marker));
    const found = Array.from({ length: PAGES }, (_, page) => meanOf(runs, (run) => run.found[page]));
    const times = runs.flatMap((run) => run.times).sort((a, b) => a - b);
    return {
      label,
      precisions: found.map((count) => count / PAGE),
      total: found.reduce((a, b) => a + b),
      time: times[times.length >> 1],
    };
  });

  printTable(
    `${set.title}, ${options.preset}: ${queries.length} queries, ${LOGGED} logged sessions`,
    [
      { heading: 'Method', cell: ({ label }) => label },
      { heading: `Found in ${PAGE * PAGES}`, cell: ({ total }) => total.toFixed(1), align: 'right' },
      {
        heading: 'Precision by round',
        cell: ({ precisions }) => precisions.map((share) => share.toFixed(2)).join(' '),
      },
      { heading: 'Median ms a round', cell: ({ time }) => time.toFixed(1), align: 'right' },
    ],
    rows,
  );
  const title = `Precision of each page of ${PAGE}: ${set.title}, ${options.preset} preset`;
  if (options.plot) writeFileSync(options.plot, precisionPlot(title, rows.slice(0, PLOTTED)));
}

/** The engine's own pictures, from a folder with no captions. */
async function indexed(set: LabelledSet, { preset }: QualityOptions): Promise<Searchable> {
  const uncaptioned = set.pictures.map((picture) => ({ ...picture, keywords: [] }));
  const { folder } = layOutTrial({ ...set, pictures: uncaptioned });
  await fetchModels(preset);
  const session = new Session({ folder, store: STORE, preset }, {});
  try {
    await session.settled();
    checkModels(session.status);
    const pictures = searchableIn(session.collections.at('').collection);
    return { ...pictures, detailOf: detailsFor(pictures, session.meanings)?.detailOf };
  } finally {
    await session.close();
  }
}
