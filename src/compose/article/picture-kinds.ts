/** Tells a map from a cartoon, a portrait or a photograph, by the picture's meaning. */

export interface PictureKind {
  /** What it is called, with its article. */
  name: string;
  /** The starter words that stand for it. */
  words: string[];
  /** Whether it is mostly lettering and marks, where other pictures show things. */
  isLettered?: boolean;
}

const kind = (name: string, words: string, isLettered?: boolean): PictureKind => ({
  name,
  words: words.split(', '),
  isLettered,
});

export const PHOTOGRAPH = kind('a photograph', 'photograph');
export const PORTRAIT = kind('a portrait', 'portrait');
export const MAP = kind('a map', 'map, world map', true);

const KINDS = [
  PORTRAIT,
  MAP,
  kind('a timeline', 'timeline', true),
  kind('a chart', 'chart', true),
  kind('a bar chart', 'bar chart', true),
  kind('a pie chart', 'pie chart', true),
  kind('a line graph', 'line graph', true),
  kind('a diagram', 'diagram, flowchart, technical drawing, blueprint', true),
  kind('a table', 'spreadsheet', true),
  kind('a screenshot', 'screenshot, website, source code', true),
  kind('a document', 'document, manuscript, handwriting, certificate', true),
  kind('a newspaper page', 'newspaper', true),
  kind('a cover', 'book cover, album cover'),
  kind('a poster', 'poster'),
  kind('an advertisement', 'advertisement'),
  kind('a logo', 'logo, wordmark, emblem'),
  kind('a cartoon', 'cartoon, political cartoon, caricature, comic'),
  kind('a painting', 'painting, oil painting, watercolor, fresco'),
  kind('an engraving', 'engraving, woodcut'),
  kind('an illustration', 'illustration, lithograph, drawing, sketch'),
];

/** Kinds that are less likely than this are not named. */
const LEAST_CHANCE = 0.3;

export interface LikelyKind {
  kind: PictureKind;
  chance: number;
}

/** The likeliest first. A picture that is none of the others is taken for a photograph. */
export function kindsOf(chanceOf: (word: string) => number): LikelyKind[] {
  const likely = KINDS.map((kind) => ({ kind, chance: Math.max(...kind.words.map(chanceOf)) }))
    .filter(({ chance }) => chance >= LEAST_CHANCE)
    .sort((a, b) => b.chance - a.chance);
  return likely.length > 0 ? likely : [{ kind: PHOTOGRAPH, chance: chanceOf('photograph') }];
}
