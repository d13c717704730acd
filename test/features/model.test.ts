import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { describePicture } from '../../src/features';
import { buildModel } from '../../src/features/model/build';
import { drawPicture, FAMILIES } from '../fixtures/pictures';
import { tinyWeights } from '../fixtures/tiny-model';

const directory = mkdtempSync(join(tmpdir(), 'captionwalk-'));
afterAll(() => rmSync(directory, { recursive: true }));
const model = join(directory, 'model.onnx');
writeFileSync(model, buildModel(tinyWeights()));

it('puts each picture nearer to all of its family than to any other', async () => {
  const pictures = [];
  for (const family of FAMILIES) {
    for (const variant of [1, 2, 5, 9]) {
      pictures.push({
        family,
        ...(await describePicture(await drawPicture(family, variant), 'model', model)),
      });
    }
  }
  for (const { family, picture } of pictures) {
    const likeness = (other) => picture.reduce((sum, value, at) => sum + value * other.picture[at], 0);
    const nearest = pictures.toSorted((a, b) => likeness(b) - likeness(a)).slice(0, 4);
    expect(nearest.map((other) => other.family)).toEqual(Array(4).fill(family));
  }
});
