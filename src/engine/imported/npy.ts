import { closeSync, openSync, readSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { getFloat16 } from '@petamoriken/float16';
import { stampOf, statFile } from '../../scan/files';

/**
 * The header of a NumPy array file: https://numpy.org/doc/stable/reference/generated/numpy.lib.format.html
 * The npy packages want the whole file in memory, and a shard may be gigabytes.
 */

/** A file that holds one vector a row. */
export interface Matrix {
  path: string;
  stamp: string;
  rows: number;
  dimensions: number;
  /** Of one number. */
  bytes: number;
  littleEndian: boolean;
  /** Fortran's order, in which pandas and a transposed array are saved. */
  byColumn: boolean;
  /** Where the numbers begin. */
  offset: number;
  /** How many bytes the file lacks. */
  missing: number;
}

const MAGIC = '\x93NUMPY';
/** NumPy itself refuses a longer one. */
const MOST_HEADER_BYTES = 10_000;
/** Twice what the widest embedding models give. */
const MOST_DIMENSIONS = 16_384;

const RESAVE = 'Save one array of floats with numpy.save.';
const PICKLED = `It holds pickled Python objects, which are never loaded. ${RESAVE}`;

/** Rejects with a message fit to show to the user. */
export async function readMatrix(path: string): Promise<Matrix> {
  const stats = statFile(path);
  const file = await open(path);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(MOST_HEADER_BYTES)).finally(() => file.close());
  const { text, offset } = headerIn(buffer.subarray(0, bytesRead));
  const matrix = {
    ...numberTypeIn(text),
    ...shapeIn(text),
    byColumn: /'fortran_order':\s*True/.test(text),
  };
  const missing = Math.max(0, offset + matrix.rows * matrix.dimensions * matrix.bytes - stats.size);
  return { ...matrix, path, stamp: stampOf(stats), offset, missing };
}

function headerIn(head: Buffer): { text: string; offset: number } {
  const start = head.toString('latin1', 0, MAGIC.length);
  if (start.startsWith('PK')) throw new Error(`It is an archive, from numpy.savez or torch.save. ${RESAVE}`);
  if (start.startsWith('\x80')) throw new Error(PICKLED);
  if (!MAGIC.startsWith(start)) throw new Error(`It is not a NumPy array file. ${RESAVE}`);
  const lengthBytes = head[6] === 1 ? 2 : 4;
  const textStart = 8 + lengthBytes;
  const offset = textStart + (head.length < textStart ? 0 : head.readUIntLE(8, lengthBytes));
  if (offset > head.length) throw new Error('It is truncated within its header. Copy it again.');
  return { text: head.toString('latin1', textStart, offset), offset };
}

function numberTypeIn(header: string) {
  const [, order, type] = /'descr':\s*'([<>|=])(\w+)'/.exec(header) ?? [];
  if (type === 'O') throw new Error(PICKLED);
  if (!['f2', 'f4', 'f8'].includes(type))
    throw new Error(`Its type is ${type ?? 'a record'}, and not float16, float32 or float64.`);
  return { bytes: Number(type[1]), littleEndian: order !== '>' };
}

/** Batches of one leave an axis of length 1, which changes nothing. */
function shapeIn(header: string) {
  const shape = /'shape':\s*\(([^)]*)\)/.exec(header)?.[1].match(/\d+/g)?.map(Number) ?? [];
  const [rows, ...rest] = shape;
  const [dimensions, ...more] = rest.filter((length) => length !== 1);
  if (!dimensions || more.length > 0)
    throw new Error(`Its shape is (${shape.join(', ')}), and not one vector a row.`);
  if (dimensions > MOST_DIMENSIONS)
    throw new Error(`Its vectors have ${dimensions} dimensions, and the limit is ${MOST_DIMENSIONS}.`);
  return { rows, dimensions };
}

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
