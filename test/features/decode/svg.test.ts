import { describe, expect, it } from 'vitest';
import { decodePixels } from '../../../src/features/decode/index';
import { selfContained } from '../../../src/features/decode/svg';

const svg = (content) =>
  Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2">${content}</svg>`);

describe('SVG', () => {
  it('is drawn with its own parts', async () => {
    const drawing = svg('<defs><rect id="a" width="2" height="2" fill="red"/></defs><use href="#a"/>');
    expect([...(await decodePixels(drawing, { width: 1, height: 1 }))]).toEqual([255, 0, 0]);
  });

  it('keeps the pictures inside it, and loses its links to other files', () => {
    const inside = '<image href="data:image/png;base64,AAAA"/>';
    expect(selfContained(svg(`${inside}<image xlink:href = 'b.png'/>`))).toEqual(
      svg(`${inside}<image xlink:href=""/>`),
    );
  });
});
