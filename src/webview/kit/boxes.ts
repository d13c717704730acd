import type { Box, Region } from '../../protocol/reasons';

const percent = (share: number) => `${100 * share}%`;

/** Lays an element over a part of its parent. */
export const boxStyle = ({ left, top, width, height }: Box) => ({
  left: percent(left),
  top: percent(top),
  width: percent(width),
  height: percent(height),
});

/** In words, for those who cannot see it: "top left", "middle", "bottom". */
export function placeOf({ left, top, width, height }: Box): string {
  const third = (centre: number) => Math.min(2, Math.floor(3 * centre));
  const down = ['top', '', 'bottom'][third(top + height / 2)];
  const across = ['left', '', 'right'][third(left + width / 2)];
  return `${down} ${across}`.trim() || 'middle';
}

/** Boxes overlap, so a point goes to the one that is densest there, each taken as a normal distribution. */
export function regionUnder(regions: Region[], x: number, y: number): Region | undefined {
  const offsets = ({ left, top, width, height }: Box) => [(x - left) / width - 0.5, (y - top) / height - 0.5];
  // An even spread over a length of 1 has a variance of 1/12.
  const surprise = (box: Box) => 6 * Math.hypot(...offsets(box)) ** 2 + Math.log(box.width * box.height);
  return regions
    .filter(({ box }) => offsets(box).every((offset) => Math.abs(offset) <= 0.5))
    .sort((a, b) => surprise(a.box) - surprise(b.box))[0];
}
