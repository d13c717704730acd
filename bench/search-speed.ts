import { MixedMediaGraph } from '../src/graph/index';
import { normalise } from '../src/math/index';
import { minePatterns } from '../src/retrieval/patterns';
import type { Searchable } from '../src/retrieval/query';
import { search } from '../src/retrieval/search';
import { printTable } from './markdown';
import { simulationRandom } from './random';
import { PAGES, simulate } from './search-sessions';

const DIMENSIONS = 192;
const THEME_SIZE = 100;
/** The noise in a vector, beside its theme's centre. */
const SCATTER = 2;
const QUERIES = 20;
const LOGGED = 40;

/** The time of a round on synthetic vectors, with a log and its patterns. */
export function searchSpeed(): void {
  const rows = [10_000, 100_000].map((count) => {
    const { pictures, themes } = syntheticPictures(count, SCATTER);
    const sessionsFrom = (first: number, length: number, memory?: Parameters<typeof search>[2]) =>
      Array.from({ length }, (_, i) =>
        simulate(pictures, themes, first + (i % 4) * THEME_SIZE + (i >> 2), (query) =>
          search(pictures, query, memory),
        ),
      );
    const log = sessionsFrom(0, LOGGED).map(({ session }) => session);
    const memory = { log, patterns: minePatterns(pictures, log) };
    const before = process.cpuUsage();
    const times = sessionsFrom(THEME_SIZE / 2, QUERIES, memory).flatMap((run) => run.times);
    const { user, system } = process.cpuUsage(before);
    return {
      count,
      times: times.sort((a, b) => a - b),
      processor: (user + system) / 1000 / (QUERIES * PAGES),
    };
  });
  const quantile = (share: number) => (row: (typeof rows)[number]) =>
    row.times[Math.floor(share * row.times.length)].toFixed(1);
  printTable(
    `A round on synthetic vectors with ${LOGGED} logged sessions, in ms`,
    [
      { heading: 'Pictures', cell: ({ count }) => count, align: 'right' },
      { heading: 'Median', cell: quantile(0.5), align: 'right' },
      { heading: '95th percentile', cell: quantile(0.95), align: 'right' },
      { heading: 'Mean processor time', cell: ({ processor }) => processor.toFixed(1), align: 'right' },
    ],
    rows,
  );
}

/** Themes of equal size, in order. */
export function syntheticPictures(
  count: number,
  scatter: number,
): { pictures: Searchable; themes: number[] } {
  const random = simulationRandom();
  const noise = () => new Float32Array(DIMENSIONS).map(() => random() - 0.5);
  const centres = Array.from({ length: count / THEME_SIZE }, noise);
  const themes = Array.from({ length: count }, (_, position) => Math.floor(position / THEME_SIZE));
  const vectors = themes.map((theme) => normalise(noise().map((x, d) => scatter * x + centres[theme][d])));
  const files = themes.map((_, position) => `${position}.jpg`);
  const positions = new Map(files.map((file, position) => [file, position]));
  return { pictures: { graph: new MixedMediaGraph({}), files, positions, vectors }, themes };
}
