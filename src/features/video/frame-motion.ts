import { type Flow, flowBetween, PLAIN, type Pyramid, pyramidOf, SIDE, valueAt } from './flow';
import { RATE, type VideoFrame } from './frames';

/** The shift of the whole scene in pixels, and its growth as a share. */
interface Camera {
  right: number;
  down: number;
  zoom: number;
}

const CENTRE = (SIDE - 1) / 2;
const SPACING = 3;
/** With texture in less of the frame than this, what moves is a thing before a plain backdrop. */
const LEAST_SCENE = 0.35;

/** Estimates the camera's motion by medians of the optical flow, which objects that move do not disturb. */
function cameraOf({ right, down, texture }: Flow): Camera {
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

/** Changes of lightness: grain and compression stay under the first, and the second is surely movement. */
const NOISE = 0.015;
const SURE = 0.06;
/** A clip of a low rate repeats each frame up to this often. More is a pause. */
const MOST_REPEATS = 4;
/** When more of the frame than this changes, and the camera does not explain it, there was a cut or a flash. */
const CUT = 0.6;

/** Speeds are in frames' sides a second, a side being that of a square of the frame's area. */
export interface Movement {
  /** In 0..1 from the left and from the top. */
  x: number;
  y: number;
  right: number;
  down: number;
  /** A sure movement of the whole frame weighs 1. */
  weight: number;
}

/** What happened from one frame to the next. The camera's movement is by the second too. */
export interface FrameMotion {
  camera: Camera;
  /** The pixels that move, with the camera's motion taken off. */
  movements: Movement[];
}

export function frameMotionsOf(frames: VideoFrame[]): FrameMotion[] {
  const steps: FrameMotion[] = [];
  const still: FrameMotion = { camera: { right: 0, down: 0, zoom: 0 }, movements: [] };
  let before = pyramidOf(frames[0]);
  let waited = 0;
  for (let i = 1; i < frames.length; i++) {
    waited++;
    if (frames[i].rgb.equals(frames[i - 1].rgb)) continue;
    const after = pyramidOf(frames[i]);
    const span = waited <= MOST_REPEATS ? waited : 1;
    const step = stepBetween(before, after, RATE / span, frames[i].width / frames[i].height) ?? still;
    for (; waited > 0; waited--) steps.push(waited > span ? still : step);
    before = after;
  }
  for (; waited > 0; waited--) steps.push(still);
  return steps;
}

function stepBetween(before: Pyramid, after: Pyramid, rate: number, aspect: number): FrameMotion | undefined {
  const flow = flowBetween(before, after);
  const camera = cameraOf(flow);
  const across = (rate / SIDE) * Math.sqrt(aspect);
  const along = rate / SIDE / Math.sqrt(aspect);
  const movements: Movement[] = [];
  let changed = 0;
  for (let y = 0, at = 0; y < SIDE; y++) {
    for (let x = 0; x < SIDE; x++, at++) {
      const right = camera.right + camera.zoom * (x - CENTRE);
      const down = camera.down + camera.zoom * (y - CENTRE);
      if (Math.max(Math.abs(x + right - CENTRE), Math.abs(y + down - CENTRE)) > SIDE / 2) continue;
      const change = Math.abs(valueAt(after[0], SIDE, x + right, y + down) - before[0][at]);
      // A sharp edge does not quite come back to its place after a shift of part of a pixel.
      const slack = Math.min(Math.abs(right) + Math.abs(down), 0.5) * Math.sqrt(flow.texture[at]);
      const weight = Math.min((change - slack - NOISE) / (SURE - NOISE), 1) / SIDE ** 2;
      if (weight <= 0) continue;
      changed += weight;
      movements.push({
        x: (x + 0.5) / SIDE,
        y: (y + 0.5) / SIDE,
        right: (flow.right[at] - right) * across,
        down: (flow.down[at] - down) * along,
        weight,
      });
    }
  }
  if (changed > CUT) return undefined;
  return {
    camera: { right: camera.right * across, down: camera.down * along, zoom: camera.zoom * rate },
    movements,
  };
}
