/** What lies behind a picture's transparent pixels. */

/** Chooses a grey level for RGBA pixels in rows of `width`. */
export type Background = (rgba: Uint8Array, width: number) => number;

const [BLACK, GREY, WHITE] = [0, 128, 255];
/** A mean difference of levels that can hardly be seen. */
const FAINT = 32;
/** The share of an outline that may vanish, as a highlight or a fringe does. */
const MOST_OUTLINE_LOST = 0.25;

const differenceFrom = (level: number, rgba: Uint8Array, at: number) =>
  Math.abs(rgba[at] - level) + Math.abs(rgba[at + 1] - level) + Math.abs(rgba[at + 2] - level);

/** For comparing pictures: mid grey shows both black and white art, and white shows grey art. */
export const neutralBackground: Background = (rgba) => {
  let contrast = 0;
  let coverage = 0;
  for (let at = 0; at < rgba.length; at += 4) {
    contrast += differenceFrom(GREY, rgba, at) * rgba[at + 3];
    coverage += 3 * rgba[at + 3];
  }
  return contrast < FAINT * coverage ? WHITE : GREY;
};

/** For describing a picture, since a model names what it sees: a white page, unless the art would vanish on one. */
export const pageBackground: Background = (rgba, width) => {
  const isClear = (at: number) => rgba[at + 3] < 128;
  const outline: number[] = [];
  for (let at = 0; at < rgba.length; at += 4)
    if (!isClear(at) && [4, -4, 4 * width, -4 * width].some((step) => isClear(at + step))) outline.push(at);
  const shows = (level: number) =>
    outline.filter((at) => differenceFrom(level, rgba, at) < 3 * FAINT).length <=
    MOST_OUTLINE_LOST * outline.length;
  return [WHITE, BLACK].find(shows) ?? GREY;
};

/** Composites RGBA to RGB. */
export function flatten(rgba: Uint8Array, level: number): Uint8Array {
  const rgb = new Uint8Array((rgba.length / 4) * 3);
  for (let from = 0, to = 0; from < rgba.length; from += 4) {
    const alpha = rgba[from + 3] / 255;
    const behind = level * (1 - alpha) + 0.5;
    rgb[to++] = rgba[from] * alpha + behind;
    rgb[to++] = rgba[from + 1] * alpha + behind;
    rgb[to++] = rgba[from + 2] * alpha + behind;
  }
  return rgb;
}
