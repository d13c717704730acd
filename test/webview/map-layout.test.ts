import fc from 'fast-check';
import { expect, it } from 'vitest';
import { labelHeight, layOutMap } from '../../src/webview/workbench/vocabulary/map-layout';

const boxOf = ({ x, y, radius, width }) => [
  x - width / 2,
  y - radius,
  x + width / 2,
  y + radius + labelHeight,
];
const termsOf = (counts) => counts.map((count, at) => ({ term: `${at}`, count, score: 1 / (at + 1) }));

it('keeps every label inside the map and off the others', () => {
  const widths = fc.array(fc.integer({ min: 5, max: 150 }), { minLength: 1, maxLength: 15 });
  const side = fc.integer({ min: 280, max: 1200 });
  let several = 0;
  fc.assert(
    fc.property(widths, side, side, (labels, width, height) => {
      const labelOf = (term) => ({ label: term, width: labels[term] });
      const boxes = layOutMap(termsOf(labels), [['1', '2']], { width, height, labelOf }).map(boxOf);
      if (boxes.length > 1) several++;
      boxes.forEach(([left, top, right, bottom], at) => {
        expect(Math.max(-left, right)).toBeLessThanOrEqual(width / 2);
        expect(Math.max(-top, bottom)).toBeLessThanOrEqual(height / 2);
        const hit = boxes
          .slice(0, at)
          .filter(([l, t, r, b]) => l < right && left < r && t < bottom && top < b);
        expect(hit).toEqual([]);
      });
    }),
  );
  expect(several).toBeGreaterThan(50);
});

it('draws closer terms nearer and commoner ones larger', () => {
  const shape = { width: 592, height: 600, labelOf: (label) => ({ label, width: 40 }) };
  const [, near, middle, far] = layOutMap(termsOf([9, 1, 5, 50]), [], shape);
  const distance = ({ x, y }) => Math.hypot(x, y);
  expect(distance(near)).toBeLessThan(distance(middle));
  expect(distance(middle)).toBeLessThan(distance(far));
  expect(near.radius).toBeLessThan(far.radius);
});
