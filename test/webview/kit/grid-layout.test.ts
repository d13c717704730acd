import fc from 'fast-check';
import { expect, test } from 'vitest';
import { layOutGrid } from '../../../src/webview/kit/grid/grid-layout';

const shapes = fc.record({
  count: fc.integer({ min: 1, max: 1_000_000 }),
  size: fc.integer({ min: 72, max: 300 }),
  width: fc.integer({ min: 200, max: 3000 }),
  height: fc.integer({ min: 750, max: 2000 }),
});

test('any cell of any grid can be scrolled wholly into view, among a bounded number of others', () => {
  fc.assert(
    fc.property(shapes, fc.nat(), fc.nat(), fc.boolean(), (shape, cell, from, isLast) => {
      const layout = layOutGrid(shape);
      const index = isLast ? shape.count - 1 : cell % shape.count;
      const furthest = Math.max(0, layout.scrollHeight - shape.height);
      const scrollTop = Math.min(furthest, layout.scrollTo(index, from % (furthest + 1)));
      const { start, end } = layout.range(scrollTop);
      const { top, height } = layout.boxOf(index, scrollTop);

      expect(layout.scrollHeight).toBeLessThanOrEqual(4_000_000);
      expect(start).toBeLessThanOrEqual(index);
      expect(end).toBeGreaterThan(index);
      expect(end - start).toBeLessThanOrEqual(layout.cellsPerPage + 4 * layout.columns);
      expect(top - scrollTop).toBeGreaterThan(-1);
      expect(top - scrollTop + height).toBeLessThan(shape.height + 1);
    }),
  );
});
