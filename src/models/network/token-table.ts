/**
 * A language model's token embeddings, in a file from which a text reads only its own rows. The file holds the
 * width, and then for each token what one step is worth and its embedding in bytes.
 */
import type { ByteSource } from '../file-bytes';
import type { Safetensors } from './safetensors';

/** The size of the width and of each step. */
const NUMBER_BYTES = 4;
const ROWS_AT_ONCE = 4096;

export function buildTokenTable(file: Safetensors, name: string): Iterable<Uint8Array> {
  const [count = 0, width = 0] = file.shape(name) ?? [];
  // A checkpoint that lacks the table is refused now, and not while the file is being written.
  file.read(name, [count, width], 0, 0);
  return (function* () {
    yield new Uint8Array(Uint32Array.of(width).buffer);
    for (let first = 0; first < count; first += ROWS_AT_ONCE)
      yield quantiseRows(
        file.read(name, [count, width], first, Math.min(ROWS_AT_ONCE, count - first)),
        width,
      );
  })();
}

function quantiseRows(values: Float32Array, width: number): Uint8Array {
  const rows = Buffer.alloc((values.length / width) * (NUMBER_BYTES + width));
  for (let start = 0, to = 0; start < values.length; start += width, to += NUMBER_BYTES + width) {
    const levels = new Int8Array(rows.buffer, to + NUMBER_BYTES, width);
    rows.writeFloatLE(quantiseRow(values.subarray(start, start + width), levels), to);
  }
  return rows;
}

/** Rounds the values into `levels`, and returns what one step is worth. */
function quantiseRow(values: Float32Array, levels: Int8Array): number {
  let largest = 0;
  for (let at = 0; at < values.length; at++) {
    const size = Math.abs(values[at]);
    if (size > largest) largest = size;
  }
  const step = largest / 127 || 1;
  for (let at = 0; at < values.length; at++) levels[at] = Math.floor(values[at] / step + 0.5);
  return step;
}

export class TokenTable {
  readonly width: number;

  constructor(private readonly file: ByteSource) {
    this.width = Buffer.from(file.subarray(0, NUMBER_BYTES)).readUInt32LE();
  }

  row(id: number): { step: number; levels: Int8Array } {
    const start = NUMBER_BYTES + id * (NUMBER_BYTES + this.width);
    const { buffer, byteOffset } = this.file.subarray(start, start + NUMBER_BYTES + this.width);
    return {
      step: new DataView(buffer).getFloat32(byteOffset, true),
      levels: new Int8Array(buffer, byteOffset + NUMBER_BYTES, this.width),
    };
  }

  /** The tokens' embeddings, one after another. */
  embed(ids: number[]): Float32Array {
    const values = new Float32Array(ids.length * this.width);
    for (const [index, id] of ids.entries()) {
      const start = index * this.width;
      if (id === ids[index - 1]) values.copyWithin(start, start - this.width, start);
      else {
        const { step, levels } = this.row(id);
        for (let axis = 0; axis < this.width; axis++) values[start + axis] = step * levels[axis];
      }
    }
    return values;
  }
}
