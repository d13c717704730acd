import { onnx } from 'onnx-proto';
import { inputsOf, type Linear, quantise, transpose } from './linear';

const { DataType } = onnx.TensorProto;
const { AttributeType } = onnx.AttributeProto;

const { FLOAT, UINT8 } = DataType;
/** ONNX Runtime's own fused operators. */
const RUNTIME = 'com.microsoft';

export type WeightPrecision = 'int8' | 'fp32';
type Attributes = Record<string, number | number[]>;

/** Writes an ONNX graph. Values are known by the names that the methods return. */
export class OnnxGraph {
  readonly #inputs: onnx.IValueInfoProto[] = [];
  readonly #constants: onnx.ITensorProto[] = [];
  readonly #nodes: onnx.INodeProto[] = [];

  constructor(readonly precision: WeightPrecision) {}

  input(name: string, type: 'FLOAT' | 'INT32' | 'UINT8'): string {
    this.#inputs.push({ name, type: { tensorType: { elemType: DataType[type] } } });
    return name;
  }

  /** An input of whole numbers, in the 64 bits that sizes and positions must have. */
  indices(name: string): string {
    return this.op('Cast', [this.input(name, 'INT32')], { to: DataType.INT64 });
  }

  toFloats(value: string): string {
    return this.op('Cast', [value], { to: FLOAT });
  }

  linear(layer: Linear, input: string, precision = this.precision): string {
    const shape = [inputsOf(layer), layer.bias.length];
    const bias = this.constant(layer.bias);
    if (precision === 'fp32') {
      const weights = this.constant(transpose(layer.weights, shape[1], shape[0]), shape);
      return this.op('Add', [this.op('MatMul', [input, weights]), bias]);
    }
    const { bytes, steps } = quantise(layer);
    const weights = this.constant(bytes, shape);
    return this.fused('DynamicQuantizeMatMul', [input, weights, this.constant(steps), '', bias]);
  }

  /**
   * A layer's inputs are rounded to one scale, so one row of huge numbers would leave the others only zeros. Here
   * each row is first divided by its largest number, or by `least`, which must be as large as any negative one.
   */
  linearByRow(layer: Linear, input: string, least: number): string {
    const largest = this.op('ReduceMax', [input], { axes: [1] });
    const scale = this.op('Max', [largest, this.constant(Float32Array.of(least))]);
    const scaled = this.op('Mul', [input, this.op('Reciprocal', [scale])]);
    const products = this.linear({ ...layer, bias: new Float32Array(layer.bias.length) }, scaled);
    return this.op('Add', [this.op('Mul', [products, scale]), this.constant(layer.bias)]);
  }

  /** Cuts the last axis into `count` parts, whose lengths are the value `sizes`. */
  split(value: string, sizes: string, count: number): string[] {
    const name = this.op('Split', [value, sizes], { axis: -1 });
    const output = Array.from({ length: count }, (_, part) => `${name}.${part}`);
    this.#nodes[this.#nodes.length - 1].output = output;
    return output;
  }

  constant(values: Float32Array | Int8Array | Uint8Array, dims = [values.length]): string {
    const dataType =
      values instanceof Float32Array ? FLOAT : values instanceof Int8Array ? DataType.INT8 : UINT8;
    const rawData = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    return this.#add({ dataType, dims, rawData });
  }

  integers(values: number[]): string {
    return this.#add({ dataType: DataType.INT64, dims: [values.length], int64Data: values });
  }

  reshape(value: string, shape: number[]): string {
    return this.op('Reshape', [value, this.integers(shape)]);
  }

  op(opType: string, input: string[], attributes: Attributes = {}, domain = ''): string {
    const name = `${opType}${this.#nodes.length}`;
    const attribute = Object.entries(attributes).map(toAttribute);
    this.#nodes.push({ opType, domain, input, output: [name], attribute });
    return name;
  }

  fused(opType: string, input: string[], attributes: Attributes = {}): string {
    return this.op(opType, input, attributes, RUNTIME);
  }

  /** The graph's file, with these values as its outputs. */
  encode(outputs: Record<string, string>): Uint8Array {
    for (const [name, value] of Object.entries(outputs))
      this.#nodes.push({ opType: 'Identity', input: [value], output: [name] });
    const graph = {
      name: 'model',
      input: this.#inputs,
      initializer: this.#constants,
      node: this.#nodes,
      output: Object.keys(outputs).map((name) => ({ name, type: { tensorType: { elemType: FLOAT } } })),
    };
    const opsetImport = [{ version: 17 }, { domain: RUNTIME, version: 1 }];
    return onnx.ModelProto.encode({ irVersion: 8, opsetImport, graph }).finish();
  }

  #add(tensor: onnx.ITensorProto): string {
    const name = `constant${this.#constants.length}`;
    this.#constants.push({ name, ...tensor });
    return name;
  }
}

export function toAttribute([name, value]: [string, number | number[]]): onnx.IAttributeProto {
  if (Array.isArray(value)) return { name, type: AttributeType.INTS, ints: value };
  return Number.isInteger(value)
    ? { name, type: AttributeType.INT, i: value }
    : { name, type: AttributeType.FLOAT, f: value };
}
