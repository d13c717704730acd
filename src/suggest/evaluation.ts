import { complete } from './completion';
import { type ItemGraph, spread, termsOf } from './item-graph';
import { accuracy, byFrequency, f1At5, keysPerKeyword } from './metrics';
import { type Method, Ranking } from './ranking';

const HELD_OUT_SHARE = 0.2;
const MOST_HELD_OUT = 500;
const FEWEST_CAPTIONS = 3;

/** Takes a share of the captions out of the graph for good, and scores suggestions and frequency on them. */
export async function evaluate(graph: ItemGraph, method: Method) {
  const captioned = [...graph.objects()].filter(
    (item) => graph.has(item, 'terms') && graph.has(item, 'looks'),
  );
  if (captioned.length < FEWEST_CAPTIONS) {
    throw new Error(
      `Evaluation needs at least ${FEWEST_CAPTIONS} captioned pictures, and there are ${captioned.length}.`,
    );
  }
  const held = spread(captioned, Math.min(MOST_HELD_OUT, Math.ceil(captioned.length * HELD_OUT_SHARE))).map(
    (item) => ({
      file: graph.label(item),
      truth: termsOf(graph, item),
    }),
  );
  for (const { file } of held) graph.set(file, { terms: [] });

  const ranking = new Ranking(graph, method);
  const frequent = byFrequency(new Map(ranking.terms.map((term, place) => [term, ranking.counts[place]])));
  const measure = async (list: (file: string, entered: string[], typed: string, top: number) => string[]) => {
    const ranked = held.map(({ file, truth }) => ({
      truth,
      ranked: list(file, [], '', Math.max(5, truth.length)),
    }));
    const typing = held.map(({ file, truth }) => ({
      truth,
      list: (entered: string[], typed: string) => list(file, entered, typed, 10),
    }));
    return {
      accuracy: accuracy(ranked),
      'f1@5': f1At5(ranked),
      'keys per keyword': await keysPerKeyword(typing),
    };
  };
  const ours = await measure((...query) => complete(ranking, ...query).map(({ term }) => term));
  const baseline = await measure((_, entered, typed) => frequent(entered, typed));
  return (['accuracy', 'f1@5', 'keys per keyword'] as const).map((metric) => ({
    metric,
    ours: ours[metric],
    baseline: baseline[metric],
  }));
}
