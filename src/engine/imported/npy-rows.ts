import { closeSync, openSync, readSync } from 'node:fs';
import { getFloat16 } from '@petamoriken/float16';
import type { Matrix } from './npy-header';

/** The most bytes of a shard that are in memory at a time. */
const SPAN_BYTES = 2 ** 21;

let halves: Float32Array | undefined;

/** Looking a float16 up is several times quicker than working it out. */
function halfTable(): Float32Array {
  const bits = new DataView(new ArrayBuffer(2));
  return new Float32Array(2 ** 16).map((_, pattern) => {
    bits.setUint16(0, pattern);
    return getFloat16(bits, 0);
  });
}

function numberReader({ bytes, littleEndian }: Matrix, view: DataView): (index: number) => number {
  if (bytes === 8) return (index) => view.getFloat64(8 * index, littleEndian);
  if (bytes === 4) return (index) => view.getFloat32(4 * index, littleEndian);
  halves ??= halfTable();
  const table = halves;
  return (index) => table[view.getUint16(2 * index, littleEndian)];
}

/** The vectors of some rows, in rising order of row and a bounded span of the file at a time. */
export function* readRows<Wanted extends { row: number }>(
  matrix: Matrix,
  wanted: Wanted[],
): Generator<[Wanted, Float32Array][]> {
  const sorted = wanted.toSorted((a, b) => a.row - b.row);
  const spanRows = SPAN_BYTES / (matrix.dimensions * matrix.bytes);
  for (let start = 0, end = 0; start < sorted.length; start = end) {
    const first = sorted[start].row;
    while (end < sorted.length && sorted[end].row < first + spanRows) end++;
    const count = sorted[end - 1].row - first + 1;
    const numberAt = numberReader(matrix, readSpan(matrix, first, count));
    const [rowStep, step] = matrix.byColumn ? [1, count] : [matrix.dimensions, 1];
    yield sorted.slice(start, end).map((each) => {
      const vector = new Float32Array(matrix.dimensions);
      const origin = (each.row - first) * rowStep;
      for (let i = 0; i < vector.length; i++) vector[i] = numberAt(origin + i * step);
      return [each, vector];
    });
  }
}

function readSpan(matrix: Matrix, first: number, count: number): DataView {
  const { path, rows, dimensions, bytes, byColumn, offset } = matrix;
  const span = new DataView(new ArrayBuffer(count * dimensions * bytes));
  const runs = byColumn ? dimensions : 1;
  const length = span.byteLength / runs;
  const file = openSync(path, 'r');
  try {
    for (let run = 0; run < runs; run++) {
      const position = offset + bytes * (byColumn ? run * rows + first : first * dimensions);
      if (readSync(file, span, run * length, length, position) < length)
        throw new Error('It was truncated while it was read.');
    }
    return span;
  } finally {
    closeSync(file);
  }
}
