import { type Camera, CENTRE, cameraOf } from './camera';
import { flowBetween, type Pyramid, pyramidOf, SIDE, valueAt } from './flow';
import { RATE, type VideoFrame } from './frames';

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
  /** Against the scene. */
  movements: Movement[];
}

export function stepsOf(frames: VideoFrame[]): FrameMotion[] {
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
