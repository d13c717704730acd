import { expect, test } from 'vitest';
import { frameMotionsOf } from '../../../src/features/video/frame-motion';
import { RATE } from '../../../src/features/video/frames';
import { motionVector } from '../../../src/features/video/motion';

const ground = (x, y) =>
  110 +
  30 * Math.sin(9 * x + 4 * y) +
  25 * Math.sin(23 * y - 7 * x) +
  20 * Math.sin(41 * x + 2) * Math.sin(37 * y);

/** Three seconds of a ball over a textured ground. Places are in sides from the centre, and times in seconds. */
function film({
  ball = undefined,
  pan = 0,
  zoom = 0,
  width = 96,
  height = 96,
  rate = RATE,
  mirror = 1,
  plain = false,
}) {
  const side = Math.sqrt(width * height);
  return Array.from({ length: 3 * RATE }, (_, frame) => {
    const time = Math.floor((frame * rate) / RATE) / rate;
    const [ballX, ballY] = ball?.(time) ?? [9, 9];
    const scale = side * Math.exp(zoom * time);
    const rgb = Buffer.alloc(3 * width * height);
    for (let at = 0; at < width * height; at++) {
      const x = (mirror * ((at % width) + 0.5 - width / 2)) / scale - pan * time;
      const y = (Math.floor(at / width) + 0.5 - height / 2) / scale;
      const cover = Math.min(Math.max((0.1 - Math.sqrt((x - ballX) ** 2 + (y - ballY) ** 2)) * 50, 0), 1);
      rgb[3 * at] =
        rgb[3 * at + 1] =
        rgb[3 * at + 2] =
          cover * 250 + (1 - cover) * (plain ? 100 : ground(x, y));
    }
    return { rgb, width, height };
  });
}

const wave = (time, hertz) => (0.12 / hertz) * Math.sin(2 * Math.PI * hertz * time);
const ACTS = {
  still: {},
  bounce: { ball: (time) => [0.1, wave(time, 0.7)] },
  tremble: { ball: (time) => [0.1, wave(time, 2)] },
  sway: { ball: (time) => [wave(time, 0.7), 0.1] },
  fall: { ball: (time) => [0.1, 0.2 * time - 0.3] },
  pan: { pan: 0.2 },
  zoom: { zoom: 0.2 },
};
const known = Object.entries(ACTS).map(([name, act]) => ({ name, vector: motionVector(film(act)) }));

function nearest(frames) {
  const vector = motionVector(frames);
  const distances = known.map((other) => Math.hypot(...other.vector.map((value, i) => value - vector[i])));
  return known[distances.indexOf(Math.min(...distances))].name;
}

test.each([
  ['in a mirror', { mirror: -1 }],
  ['in a wide frame', { width: 160, height: 90 }],
  ['in a small upright frame', { width: 36, height: 48 }],
  ['at six frames a second', { rate: 6 }],
])('a movement is known again %s', (_, change) => {
  expect(Object.values(ACTS).map((act) => nearest(film({ ...act, ...change })))).toEqual(Object.keys(ACTS));
});

test("the camera's speed is measured, and is not taken for things that move", () => {
  const { camera, movements } = frameMotionsOf(film({ pan: 0.3, zoom: 0, width: 160, height: 90 }))[5];
  expect(camera.right).toBeCloseTo(0.3, 1);
  expect(camera.down).toBeCloseTo(0, 1);
  expect(movements.reduce((sum, { weight }) => sum + weight, 0)).toBeLessThan(0.001);
  expect(frameMotionsOf(film({ zoom: 0.3 }))[5].camera.zoom).toBeCloseTo(0.3, 1);
});

test('a thing before a plain backdrop is not taken for the camera', () => {
  expect(nearest(film({ ...ACTS.fall, plain: true }))).toBe('fall');
});

test('left and right can be told apart', () => {
  const [left, right] = [-1, 1].map((mirror) => motionVector(film({ pan: 0.2, mirror })));
  expect(Math.hypot(...left.map((value, i) => value - right[i]))).toBeGreaterThan(0.3);
});

test('one frame is stillness', () => {
  expect(motionVector(film({}).slice(0, 1))).toEqual(known[0].vector);
});
