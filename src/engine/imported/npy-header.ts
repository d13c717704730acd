/**
 * The header of a NumPy array file: https://numpy.org/doc/stable/reference/generated/numpy.lib.format.html
 * The npy packages want the whole file in memory, and a shard may be gigabytes.
 */
import { open } from 'node:fs/promises';
import { stampOf, statFile } from '../../scan/files';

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
