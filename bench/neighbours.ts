import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Collection } from '../src/collection/collection';
import { createGraph, dimensionsOf, rowsOf } from '../src/collection/feature-config';
import type { Snapshot } from '../src/collection/snapshot';
import { analysisCacheOf } from '../src/engine/analyst/analysis-cache';
import { openEngine } from '../src/engine/index';
import { methodFor, presetOf } from '../src/engine/presets';
import { spread } from '../src/math/index';
import { complete } from '../src/suggest/completion';
import { Ranking } from '../src/suggest/ranking/ranking';
import { layOutLargeSet } from './large-set';
import { printTable } from './markdown';
import { meanOf } from './mean';

const SCORED = 1000;

/** Links by the index beside links by comparing every pair, in one space and with one tuning. */
export async function neighbours({ data, count, store }: { data: string; count: number; store?: string }) {
  const { folder, items } = await layOutLargeSet(data, count);
  const options = {
    folder,
    store: store ?? join(tmpdir(), 'captionwalk-bench-store'),
    preset: 'offline',
  } as const;
  const engine = openEngine(options);
  await engine.settled().finally(() => engine.close());

  const config = presetOf(options).featureConfig;
  const findings = analysisCacheOf({ options, config, directory: '' });
  const scored = spread(
    items.filter(({ captioned }) => !captioned),
    SCORED,
  );

  function accuracyOn(snapshot: Snapshot): number {
    const contents = new Map(snapshot.files.map((file, index) => [file, snapshot.contents[index]]));
    const collection = new Collection(config);
    collection.adopt(snapshot);
    const entries = items.map(({ file, keywords, captioned }) => ({
      file,
      content: contents.get(file),
      keywords: captioned ? keywords : [],
      sentences: [],
      origins: [],
    }));
    collection.update({ entries, removed: [] });
    const method = methodFor(options, config, collection.spreads);
    const ranking = new Ranking(collection.graph, {
      ...method,
      fit: findings.tuning.get()?.fit ?? method.fit,
    });
    return meanOf(scored, ({ file, keywords }) => {
      const truth = keywords.map((keyword) => collection.vocabulary.termOf(keyword));
      const best = complete(ranking, { file, top: truth.length });
      return best.filter(({ term }) => truth.includes(term)).length / truth.length;
    });
  }

  const approximate = findings.snapshot.get();
  if (!approximate) throw new Error('The snapshot is not in the cache.');
  const [layer] = approximate.layers;
  const graph = createGraph(config);
  const rows = rowsOf(layer.vectors, dimensionsOf(config, 'looks'));
  for (const [row, file] of approximate.files.entries())
    graph.set(file, { looks: [rows[row]] }, { defer: true });
  const start = performance.now();
  const exact = graph.exportLinks('looks', approximate.files);
  const seconds = (performance.now() - start) / 1000;

  // Copies tie, so a neighbour is right if it is as near as the last of the true ones.
  const lastOf = (at: number) => exact.similarities[(Math.floor(at / config.k) + 1) * config.k - 1];
  const { similarities } = layer.links;
  const recall =
    similarities.filter((similarity, at) => similarity >= lastOf(at)).length / similarities.length;
  printTable(
    `${count} items, ${scored.length} scored; comparing every pair took ${seconds.toFixed(0)} s`,
    [
      { heading: 'Links', cell: (row) => row.name },
      { heading: 'Recall', align: 'right', cell: (row) => row.recall.toFixed(3) },
      { heading: 'Accuracy', align: 'right', cell: (row) => row.accuracy.toFixed(3) },
    ],
    [
      {
        name: 'Exact',
        recall: 1,
        accuracy: accuracyOn({ ...approximate, layers: [{ ...layer, links: exact }] }),
      },
      { name: 'By the index', recall, accuracy: accuracyOn(approximate) },
    ],
  );
}
