import { type Flow, PLAIN, SIDE } from './flow';

/** The shift of the whole scene in pixels, and its growth as a share. */
export interface Camera {
  right: number;
  down: number;
  zoom: number;
}

export const CENTRE = (SIDE - 1) / 2;
const SPACING = 3;
/** With texture in less of the frame than this, what moves is a thing before a plain backdrop. */
const LEAST_SCENE = 0.35;

/** Medians, so that what moves within the scene has no say. */
export function cameraOf({ right, down, texture }: Flow): Camera {
  const points: { x: number; y: number; at: number }[] = [];
  let tried = 0;
  for (let y = SPACING; y < SIDE - SPACING; y += SPACING) {
    for (let x = SPACING; x < SIDE - SPACING; x += SPACING, tried++) {
      const at = y * SIDE + x;
      if (texture[at] > PLAIN) points.push({ x: x - CENTRE, y: y - CENTRE, at });
    }
  }
  if (points.length < LEAST_SCENE * tried) return { right: 0, down: 0, zoom: 0 };
  const shiftAt = (zoom: number): Camera => ({
    right: median(points.map(({ x, at }) => right[at] - zoom * x)),
    down: median(points.map(({ y, at }) => down[at] - zoom * y)),
    zoom,
  });
  const shift = shiftAt(0);
  return shiftAt(
    median(
      points.map(
        ({ x, y, at }) => ((right[at] - shift.right) * x + (down[at] - shift.down) * y) / (x * x + y * y),
      ),
    ),
  );
}

const median = (values: number[]): number => new Float32Array(values).sort()[values.length >> 1];
