import { groupBy, memoised } from '../../captions/grouping';
import { languageOfTerm, qualified, withoutLanguage } from '../../captions/language';
import type { Node } from '../../graph/index';
import { mean, spread } from '../../math/index';
import { complete, idsFitting } from '../completion';
import { type ItemGraph, termsOf, withoutCaptions } from '../item-graph';
import type { Method } from '../ranking/method';
import { Ranking } from '../ranking/ranking';
import { accuracy, byFrequency, f1At5, keysPerKeyword, type RankedCase } from './metrics';
import { captionedAndIndexed, tune } from './tuning';

type Side = 'ours' | 'baseline';
/** `keys` is absent for a caption that was not typed. */
type Case = RankedCase & { keys?: number };

const FEWEST_CAPTIONS = 3;
/** Each fold holds out a fifth of the captions, or this many. Small collections take several folds. */
const MOST_HELD_OUT = 500;
const ENOUGH_HELD_OUT = 150;
const FOLDS = 5;
const CURVE_SHARES = [1 / 64, 1 / 16, 1 / 4, 1 / 2];
/** A fold's points of the curve are measured on this many of its captions. */
const MOST_ON_CURVE = 100;
/** About this many of a fold's keywords are typed. Each takes a ranking of its own. */
const MOST_TYPED = 2000;
const WEAKEST = 10;

/** Scores suggestions, and frequency beside them, on captions that neither the graph nor its tuning has seen. */
export async function evaluate(graph: ItemGraph, method: Method, isOwn: (file: string) => boolean) {
  const ownCaptioned = () => captionedAndIndexed(graph).filter((item) => isOwn(graph.label(item)));
  const captioned = ownCaptioned();
  if (captioned.length < FEWEST_CAPTIONS) {
    throw new Error(
      `Evaluation needs at least ${FEWEST_CAPTIONS} captioned pictures, and there are ${captioned.length}.`,
    );
  }
  const cases: Record<Side, Case[]> = { ours: [], baseline: [] };
  const points = CURVE_SHARES.map((share) => ({
    share,
    captions: 0,
    ours: [] as RankedCase[],
    baseline: [] as RankedCase[],
  }));
  /** Those of the cases that the curve is measured on. */
  const sampled: Record<Side, Case[]> = { ours: [], baseline: [] };
  let learnedFrom = 0;

  const folds = Math.min(FOLDS, captioned.length);
  for (let fold = 0; fold < folds && cases.ours.length < ENOUGH_HELD_OUT; fold++) {
    const held = spread(
      captioned.filter((_, index) => index % FOLDS === fold),
      MOST_HELD_OUT,
    );
    const truths = held.flatMap((item) => captionsOf(graph, item));
    const restore = withoutCaptions(graph, held);
    const rest = ownCaptioned();
    const tuned = { ...method, fit: tune(graph, method) };
    learnedFrom = rest.length;
    const typedOnes = spread(truths, Math.ceil(MOST_TYPED / mean(truths.map(({ truth }) => truth.length))));
    const onCurve = spread(truths, MOST_ON_CURVE);
    for (const [side, list] of listsOf(graph, tuned)) {
      for (const caption of truths) {
        const { truth } = caption;
        const scored: Case = { truth, ranked: list(caption, [], '', Math.max(5, truth.length)) };
        if (typedOnes.includes(caption))
          scored.keys = await keysPerKeyword([{ truth, list: (...typing) => list(caption, ...typing) }]);
        cases[side].push(scored);
        if (onCurve.includes(caption)) sampled[side].push(scored);
      }
    }
    for (const point of points) {
      const kept = new Set<Node>(spread(rest, Math.round(point.share * rest.length)));
      point.captions = kept.size;
      if (kept.size === 0) continue;
      const dropped = rest.filter((item) => !kept.has(item));
      const putBack = withoutCaptions(graph, dropped);
      for (const [side, list] of listsOf(graph, tuned)) {
        point[side].push(
          ...onCurve.map(({ truth, ...target }) => ({ truth, ranked: list(target, [], '', truth.length) })),
        );
      }
      putBack();
    }
    restore();
  }

  const both = <Value>(sides: Record<Side, Value[]>, measure: (cases: Value[]) => number) => ({
    ours: measure(sides.ours),
    baseline: measure(sides.baseline),
  });
  const [whole, sample] = [both(cases, accuracy), both(sampled, accuracy)];
  // The sample may be easier or harder than the rest, so the curve is scaled to end at the accuracy of all.
  const scaled = (point: Record<Side, RankedCase[]>, side: Side) =>
    Math.min(1, accuracy(point[side]) * (sample[side] > 0 ? whole[side] / sample[side] : 1));
  const curve = points.map((point) => ({
    captions: point.captions,
    ours: scaled(point, 'ours'),
    baseline: scaled(point, 'baseline'),
  }));
  return {
    heldOut: cases.ours.length,
    metrics: [
      { metric: 'accuracy' as const, ...whole },
      { metric: 'f1@5' as const, ...both(cases, f1At5) },
      { metric: 'keys per keyword' as const, ...both(cases, meanKeys) },
    ],
    weakest: weakestTerms(cases.ours),
    curve: [...curve, { captions: learnedFrom, ...whole }].filter(
      ({ captions }, i, all) => captions > 0 && captions !== all[i + 1]?.captions,
    ),
  };
}

/** An item's caption in each of its languages, which are typed, and so scored, apart. */
function captionsOf(graph: ItemGraph, item: Node) {
  return [...groupBy(termsOf(graph, item), languageOfTerm)].map(([language, terms]) => ({
    file: graph.label(item),
    language,
    truth: terms.map(withoutLanguage),
  }));
}

type Completer = (
  target: { file: string; language: string },
  entered: string[],
  typed: string,
  top: number,
) => string[];

function listsOf(graph: ItemGraph, method: Method): [Side, Completer][] {
  const ranking = new Ranking(graph, method);
  const counts = [...graph.tokens('terms')].map((term) => [graph.label(term), graph.count(term)] as const);
  const frequentIn = memoised((language: string) =>
    byFrequency(new Map(counts.filter(([term]) => languageOfTerm(term) === language))),
  );
  const fitting = memoised((typed: string) => (typed ? idsFitting(ranking, typed) : undefined));
  const ours: Completer = ({ file, language }, entered, typed, top) => {
    const given = entered.map((term) => qualified(term, language));
    const query = { file, given, typed, top, language, among: fitting(typed) };
    return complete(ranking, query).map(({ term }) => withoutLanguage(term));
  };
  const baseline: Completer = ({ language }, entered, typed, top) =>
    frequentIn(language)(
      entered.map((term) => qualified(term, language)),
      typed,
      top,
    ).map(withoutLanguage);
  return [
    ['ours', ours],
    ['baseline', baseline],
  ];
}

function meanKeys(cases: Case[]): number {
  return mean(cases.flatMap(({ keys, truth }) => (keys === undefined ? [] : truth.map(() => keys))));
}

function weakestTerms(cases: RankedCase[]) {
  const tallies = new Map<string, { term: string; count: number; found: number }>();
  for (const { truth, ranked } of cases) {
    for (const term of truth) {
      const { count = 0, found = 0 } = tallies.get(term) ?? {};
      tallies.set(term, { term, count: count + 1, found: found + Number(ranked.includes(term)) });
    }
  }
  // Misses count by their share as well as their number, or the commonest terms would always lead.
  const weakness = ({ count, found }: { count: number; found: number }) => (count - found) ** 3 / count ** 2;
  return [...tallies.values()]
    .filter(({ count, found }) => found < count)
    .sort((a, b) => weakness(b) - weakness(a) || (a.term < b.term ? -1 : 1))
    .slice(0, WEAKEST);
}
