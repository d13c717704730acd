import { dot, mean, sum, UnitVectors } from '../../math/index';
import type { ListedWord, Word } from './word';

export type StarterWord = Word & { listed: ListedWord };

/** Turns cosines into logits, at about SigLIP's own temperature. */
const SCALE = 100;

/** A logistic model, fitted on training pictures of Flickr8k and Corel5k and on logos, then rounded. */
const INTERCEPT = -2.4;
const WEIGHTS = { aboveMean: 0.2, commonness: 0.48, logShare: 0.33, shareOfKind: 3.2 };
/** The model hardly remarks on what a picture is made as, or on its colours, so these kinds are raised. */
const KIND_OFFSETS: Record<string, number> = { medium: 1, color: 0.6 };

/** A share that every word has against it, so that the best of a kind that is absent does not win. */
const BACKGROUND = 0.15;

/** Gives a word its chance of being true of a picture, from meanings alone. */
export class ZeroShot {
  private readonly rows: Map<ListedWord, number>;
  private readonly kinds: number[];
  private readonly kindCount: number;
  /** Each word's own row, and those of the words that it implies. */
  private readonly implied: number[][];
  private meanings?: UnitVectors;

  constructor(private readonly words: StarterWord[]) {
    this.rows = new Map(words.map(({ listed }, row) => [listed, row]));
    const kinds = [...new Set(words.map(({ listed }) => listed.kind))];
    this.kinds = words.map(({ listed }) => kinds.indexOf(listed.kind));
    this.kindCount = kinds.length;
    this.implied = words.map(({ listed }) =>
      [listed, ...listed.implies].map((other) => this.rows.get(other) as number),
    );
  }

  /**
   * A softmax over the starter words, with commonness as the prior, shares the picture out among them. A word
   * also gets the shares of those that imply it. Its share within its kind shows whether it has a rival.
   */
  scorerFor(picture: Float32Array): (word: Word) => number {
    const { words, kinds } = this;
    const logits = new Float64Array(words.length);
    const masses = new Float64Array(words.length);
    const massesInKind = new Float64Array(words.length);
    const kindTotals = new Float64Array(this.kindCount);
    this.meanings ??= new UnitVectors(words.map(({ meaning }) => meaning));
    const cosines = this.meanings.cosinesWith(picture);
    for (let row = 0; row < words.length; row++) {
      logits[row] = SCALE * cosines[row];
      const mass = Math.exp(logits[row] + words[row].listed.commonness);
      kindTotals[kinds[row]] += mass;
      for (const other of this.implied[row]) {
        masses[other] += mass;
        if (kinds[other] === kinds[row]) massesInKind[other] += mass;
      }
    }
    const total = sum(kindTotals);
    const meanLogit = mean(logits);

    return (word) => {
      const listed = word.listed ?? word.nearest;
      const row = listed && this.rows.get(listed);
      const isStarter = row !== undefined && words[row] === word;
      const logit = isStarter ? logits[row] : SCALE * dot(picture, word.meaning);
      const kind = listed?.kind ?? '';
      const base = INTERCEPT + (KIND_OFFSETS[kind] ?? 0) + WEIGHTS.commonness * word.commonness;
      const logOdds = (mass: number, rest: number, inKind: number, rivals: number) =>
        base +
        WEIGHTS.aboveMean * (logit - meanLogit) +
        WEIGHTS.logShare * Math.log(mass / (mass + Math.max(0, rest))) +
        (WEIGHTS.shareOfKind * inKind) / (inKind + Math.max(0, rivals) + BACKGROUND * total);
      if (row === undefined) {
        const mass = Math.exp(logit + word.commonness);
        return logOdds(mass, total, mass, total);
      }
      // A user's word takes the starter word's place, and counts for as much more or less as it fits the picture.
      const ratio = Math.exp(logit - logits[row]);
      const [mass, inKind] = [masses[row], massesInKind[row]];
      return logOdds(ratio * mass, total - mass, ratio * inKind, kindTotals[kinds[row]] - inKind);
    };
  }
}
