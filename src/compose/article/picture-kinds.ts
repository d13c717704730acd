/** Tells a map from a cartoon, a portrait or a document, by the picture's meaning. */

import { sigmoid } from '../../suggest/ranking/logistic';

export interface PictureKind {
  /** What it is called, with its article. */
  name: string;
  /** The starter words that stand for it. */
  words: string[];
  /** The log-odds that one of them must have. */
  least: number;
}

/** The bounds were chosen on 120 figures of U.S. History's odd chapters, so as to call few of them by a wrong name. */
const kind = (name: string, words: string, least = 1): PictureKind => ({
  name,
  words: words.split(', '),
  least,
});

export const MAP = kind('a map', 'map, world map');
export const LOGO = kind('a logo', 'logo, wordmark');

const KINDS = [
  MAP,
  kind('a portrait', 'portrait', 0.4),
  kind('a timeline', 'timeline'),
  kind('a chart', 'chart'),
  kind('a bar chart', 'bar chart'),
  kind('a pie chart', 'pie chart'),
  kind('a line graph', 'line graph'),
  kind('a diagram', 'diagram, flowchart, technical drawing, blueprint'),
  kind('a table', 'spreadsheet'),
  kind('a screenshot', 'screenshot, website, source code'),
  kind('a document', 'document, manuscript, certificate', 0.7),
  kind('a newspaper page', 'newspaper', 0.7),
  kind('a cover', 'book cover, album cover'),
  kind('a poster', 'poster', 0.1),
  kind('an advertisement', 'advertisement', 0.4),
  LOGO,
  kind('a cartoon', 'cartoon, political cartoon, caricature, comic'),
  kind('a painting', 'painting, oil painting, watercolor', 0),
  kind('an engraving', 'engraving, woodcut', 0.4),
];

/** For a picture that was plainly drawn or painted, where it cannot be told how. */
const ARTWORK = kind(
  'an illustration',
  'illustration, lithograph, drawing, sketch, painting, cartoon, woodcut',
  -1,
);

export interface LikelyKind {
  kind: PictureKind;
  chance: number;
}

/** The likeliest first. A photograph has none, unless it is a portrait. */
export function kindsOf(logOddsOf: (word: string) => number): LikelyKind[] {
  const among = (kinds: PictureKind[]) =>
    kinds
      .flatMap((kind) => {
        const logOdds = Math.max(...kind.words.map(logOddsOf));
        return logOdds >= kind.least ? { kind, chance: sigmoid(logOdds) } : [];
      })
      .sort((a, b) => b.chance - a.chance);
  const likely = among(KINDS);
  return likely.length > 0 ? likely : among([ARTWORK]);
}
