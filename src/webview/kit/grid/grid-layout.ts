/** Browsers cut elements off at about 17 million device pixels, and a dense, zoomed screen has four to one. */
const tallest = 4_000_000;
/** Under each picture, for its name. */
const labelHeight = 20;

interface GridShape {
  count: number;
  /** The least width of a cell. Cells grow to fill their row. */
  size: number;
  /** Of the part that can be seen. */
  width: number;
  height: number;
}

/** Where a virtual grid's cells go. If it is too tall for an element, a pixel of scrolling goes further. */
export function layOutGrid({ count, size, width, height }: GridShape) {
  const columns = Math.max(1, Math.floor(width / size));
  const cellWidth = Math.floor(width / columns);
  const rowHeight = Math.min(cellWidth, 2 * size) + labelHeight;
  const fullHeight = Math.ceil(count / columns) * rowHeight;
  const scrollHeight = Math.min(fullHeight, tallest);
  const speed = fullHeight > tallest ? (fullHeight - height) / (tallest - height) : 1;
  const topOf = (index: number) => Math.floor(index / columns) * rowHeight;

  return {
    columns,
    scrollHeight,
    cellsPerPage: columns * Math.max(1, Math.floor(height / rowHeight)),
    /** The cells in view and a row to either side. `end` is past the last. */
    range(scrollTop: number) {
      const top = Math.min(scrollTop * speed, Math.max(0, fullHeight - height));
      return {
        start: Math.max(0, Math.floor(top / rowHeight) - 1) * columns,
        end: Math.min(count, (Math.ceil((top + height) / rowHeight) + 1) * columns),
      };
    },
    boxOf: (index: number, scrollTop: number) => ({
      left: (index % columns) * cellWidth,
      top: topOf(index) - scrollTop * (speed - 1),
      width: cellWidth,
      height: rowHeight,
    }),
    /** The nearest scroll position at which a cell is wholly in view. */
    scrollTo(index: number, scrollTop: number) {
      const least = Math.ceil((topOf(index) + rowHeight - height) / speed);
      return Math.min(Math.floor(topOf(index) / speed), Math.max(least, scrollTop));
    },
  };
}
