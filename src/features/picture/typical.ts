import type { DecodablePicture } from '../kinds';

const SKETCH = { width: 16, height: 16 };
/** A picture whose levels all lie within this range is blank, as between two scenes. */
const BLANK_RANGE = 16;

const distance = (one: Uint8Array, other: Uint8Array) =>
  one.reduce((sum, level, at) => sum + Math.abs(level - other[at]), 0);

/** The picture that is most like the others. A blank one is chosen only where all are. */
export async function typicalPicture(pictures: DecodablePicture[]): Promise<DecodablePicture> {
  if (pictures.length === 1) return pictures[0];
  const sketches = await Promise.all(pictures.map((picture) => picture.pixels(SKETCH)));
  const shown = sketches.filter((levels) => Math.max(...levels) - Math.min(...levels) > BLANK_RANGE);
  const rivals = shown.length > 0 ? shown : sketches;
  const totals = rivals.map((one) => rivals.reduce((sum, other) => sum + distance(one, other), 0));
  return pictures[sketches.indexOf(rivals[totals.indexOf(Math.min(...totals))])];
}
