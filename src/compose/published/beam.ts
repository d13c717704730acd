import { STOP } from './corpus';
import { advance, isWhole, mayFollow, type Parse, type Phrase } from './grammar';
import type { LanguageModel } from './language-model';

/** The paper's beam size. */
const BEAM = 500;

export interface BeamStep extends Phrase {
  /** Its words in the language model. */
  forms: number[];
  /** What a caption may have only once. */
  once: string[];
  /** The log odds of its keywords. */
  gain: number;
}

interface BeamProblem {
  steps: BeamStep[];
  model: LanguageModel;
  /** The log score of one step after another, or −∞ if that is not allowed. */
  joint(left: BeamStep, right: BeamStep): number;
  mostSteps: number;
  mostWords: number;
}

export interface Hypothesis {
  steps: BeamStep[];
  forms: number[];
  parse: Parse;
  score: number;
}

/** Every well-formed caption that the beam meets, scored with its full stop. */
export function beamSearch({ steps, model, joint, mostSteps, mostWords }: BeamProblem): Hypothesis[] {
  const successors = new Map(
    steps.map((left) => [
      left,
      steps.map((step) => ({ step, link: joint(left, step) })).filter(({ link }) => Number.isFinite(link)),
    ]),
  );
  const openers = steps.map((step) => ({ step, link: 0 }));
  const fluency = (before: number[], forms: number[]) => {
    let a = before.at(-2) ?? STOP;
    let b = before.at(-1) ?? STOP;
    let total = 0;
    for (const form of forms) {
      total += model.logProbability(a, b, form);
      a = b;
      b = form;
    }
    return total;
  };
  const finished: Hypothesis[] = [];
  let beam: Hypothesis[] = [{ steps: [], forms: [], parse: { hasVerb: false }, score: 0 }];
  for (let length = 0; length < mostSteps; length++) {
    const extensions = [];
    for (const path of beam) {
      const used = new Set(path.steps.flatMap(({ once }) => once));
      for (const { step, link } of successors.get(path.steps[length - 1]) ?? openers) {
        const words = path.forms.length + step.forms.length;
        if (words > mostWords || !mayFollow(path.parse, step) || step.once.some((key) => used.has(key)))
          continue;
        const score = path.score + step.gain + link + fluency(path.forms, step.forms);
        extensions.push({ path, step, score, perWord: score / words });
      }
    }
    beam = extensions
      .sort((a, b) => b.perWord - a.perWord)
      .slice(0, BEAM)
      .map(({ path, step, score }) => ({
        steps: [...path.steps, step],
        forms: [...path.forms, ...step.forms],
        parse: advance(path.parse, step),
        score,
      }));
    for (const path of beam) {
      if (isWhole(path.parse)) finished.push({ ...path, score: path.score + fluency(path.forms, [STOP]) });
    }
  }
  return finished;
}
