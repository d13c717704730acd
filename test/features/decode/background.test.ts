import { expect, test } from 'vitest';
import { keyFramesOf } from '../../../src/features/key-frames';
import { workspace } from '../../fixtures/workspace';

const square = (x, fill, side = 10) =>
  `<rect x="${x}" y="${20 - side / 2}" width="${side}" height="${side}" fill="${fill}"/>`;

test.for([
  { art: 'black', shapes: square(5, 'black'), level: 255 },
  { art: 'red with a white inside', shapes: square(5, 'red', 24) + square(7, 'white', 20), level: 255 },
  { art: 'white', shapes: square(5, 'white'), level: 0 },
  { art: 'a red mark with white lettering', shapes: square(5, 'red') + square(25, 'white'), level: 0 },
  { art: 'black beside white', shapes: square(5, 'black') + square(25, 'white'), level: 128 },
  { art: 'nothing', shapes: '', level: 255 },
])('a model that writes sees transparent art that is $art on level $level', async ({ shapes, level }) => {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40">${shapes}</svg>`;
  const [picture] = await keyFramesOf(workspace({ 'logo.svg': svg }).at('logo.svg'), {}, 1);
  expect([...(await picture.pixels({ width: 80, height: 80 })).subarray(0, 3)]).toEqual([
    level,
    level,
    level,
  ]);
});
