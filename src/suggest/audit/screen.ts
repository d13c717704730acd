/**
 * Spares most captions the ranker. It is a linear model of the ranker's log-odds, fitted to a sample of the
 * collection's own captions, and it clears whatever is no finding even if the model is off by a margin.
 */
import { Matrix, solve } from 'ml-matrix';
import type { Node } from '../../graph/index';
import { seededRandom, sum } from '../../math/index';
import { hasVectorIn, sampleItems, termsOf } from '../item-graph';
import { sigmoid } from '../ranking/logistic';
import type { Ranking } from '../ranking/ranking';
import { CHANCE_FLOOR, chancesOf, LEAST_MISSING } from './keywords';
import { RoughEvidence } from './rough-evidence';

/** How many captions the model is fitted to. */
const SAMPLE = 160;
/** True keywords seldom have a low chance, so each caption is also asked about this many of other captions. */
const DECOYS = 3;
/** In the model's standard errors. They were chosen on the validation set of `bench audit`. */
const MARGINS = { doubtful: 2.2, missing: 1.5 };
/** Of the lacking terms, only those that come near being missing teach the model where that begins. */
const LEAST_TAUGHT = 0.05;
const RIDGE = 0.1;
const EXAMPLES_A_WEIGHT = 3;

interface ScreenExample {
  features: number[];
  chance: number;
}

interface LogOddsModel {
  weights: number[];
  /** The standard error. */
  error: number;
}

/** A model for the terms that a caption has, and one for those that it lacks. Where one is absent, it clears nothing. */
export interface ScreenFit {
  held?: LogOddsModel;
  lacking?: LogOddsModel;
}

const logOddsOf = (chance: number) => Math.log((chance + CHANCE_FLOOR) / (1.01 - chance));
const chanceAt = (logOdds: number) => Math.max(0, sigmoid(logOdds) - CHANCE_FLOOR);
const estimate = (weights: number[], features: number[]) =>
  features.reduce((total, value, at) => total + weights[at] * value, 0);

/** Ridge regression of the log-odds. Absent where the examples are too few. */
function fitted(examples: ScreenExample[]): LogOddsModel | undefined {
  const width = examples[0]?.features.length ?? 0;
  if (examples.length <= EXAMPLES_A_WEIGHT * width) return undefined;
  const rows = new Matrix(examples.map(({ features }) => features));
  const targets = examples.map(({ chance }) => logOddsOf(chance));
  const columns = rows.transpose();
  const weights = solve(
    columns.mmul(rows).add(Matrix.eye(width, width, RIDGE)),
    columns.mmul(Matrix.columnVector(targets)),
  ).to1DArray();
  const squares = examples.map(({ features }, at) => (estimate(weights, features) - targets[at]) ** 2);
  return { weights, error: Math.sqrt(sum(squares) / (examples.length - width)) };
}

function fitScreen(ranking: Ranking, evidence: RoughEvidence): ScreenFit {
  const { graph } = ranking;
  const isPlaced = hasVectorIn(graph);
  const sample = sampleItems(graph, SAMPLE, (item) => graph.has(item, 'terms') && isPlaced(item));
  const uses = sample.flatMap((item) => termsOf(graph, item));
  const random = seededRandom();
  const held: ScreenExample[] = [];
  const lacked: ScreenExample[] = [];
  for (const item of sample) {
    const terms = termsOf(graph, item);
    const { lacking, featuresOf } = evidence.sketch(item, terms);
    const examples = (asked: string[], chances: number[]) =>
      asked.flatMap((term, at) =>
        chances[at] > 0 ? { features: featuresOf(term), chance: chances[at] } : [],
      );
    const decoys = Array.from({ length: DECOYS }, () => uses[Math.floor(random() * uses.length)]).filter(
      (term) => !terms.includes(term),
    );
    const own = chancesOf(ranking, graph.label(item), terms);
    const chances = ranking.chances(item, terms, [...decoys, ...lacking]);
    held.push(...examples([...own.keys(), ...decoys], [...own.values(), ...chances]));
    lacked.push(...examples(lacking, chances.slice(decoys.length)));
  }
  return {
    held: fitted(held),
    lacking: fitted([...lacked, ...held].filter(({ chance }) => chance >= LEAST_TAUGHT)),
  };
}

/** What the screen makes of one caption. */
export interface Screening {
  /** About the chance that the ranker gives one of its terms, and the least that this may be. */
  chanceOf(term: string): { likely: number; least: number } | undefined;
  /** The terms that it may be missing, each with about its chance. */
  mayLack: { term: string; likely: number }[];
}

/** It holds a few numbers and nothing of the sketch, since one is kept for every caption. */
function chancesIn(terms: string[], logOdds: Float32Array, margin: number): Screening['chanceOf'] {
  return (term) => {
    const own = logOdds[terms.indexOf(term)];
    return own === undefined ? undefined : { likely: chanceAt(own), least: chanceAt(own - margin) };
  };
}

export class Screen {
  private readonly evidence: RoughEvidence;
  readonly fit: ScreenFit;

  constructor(ranking: Ranking, fit?: ScreenFit) {
    this.evidence = new RoughEvidence(ranking);
    this.fit = fit ?? fitScreen(ranking, this.evidence);
  }

  of(item: Node, terms: string[]): Screening {
    const { held, lacking: model } = this.fit;
    const { lacking, featuresOf } = this.evidence.sketch(item, terms);
    const bar = logOddsOf(LEAST_MISSING) - MARGINS.missing * (model?.error ?? 0);
    const logOdds = held ? terms.map((term) => estimate(held.weights, featuresOf(term))) : [];
    return {
      chanceOf: chancesIn(terms, new Float32Array(logOdds), MARGINS.doubtful * (held?.error ?? 0)),
      mayLack: lacking.flatMap((term) => {
        if (!model) return { term, likely: 0 };
        const own = estimate(model.weights, featuresOf(term));
        return own >= bar ? { term, likely: chanceAt(own) } : [];
      }),
    };
  }
}
