/**
 * WebGPU lacks three of our graphs' operators, each of which would send the tokens to the processor and back in every
 * block. They are replaced as a graph is loaded, so a graphics card needs no files of its own.
 */
import { onnx } from 'onnx-proto';
import { toAttribute } from '../network/onnx-graph';

/** Adds a node, and gives the name of its result. */
type AddNode = (opType: string, input: string[], ...attribute: onnx.IAttributeProto[]) => string;

/** The last node that each adds gives the result. The runtime works out nodes of constants once. */
const REPLACEMENTS: Record<string, (node: onnx.NodeProto, add: AddNode) => void> = {
  // The weights keep their rounded values, so the two graphs differ only in that the tokens are not rounded.
  DynamicQuantizeMatMul({ input: [tokens, bytes, steps, , bias] }, add) {
    const levels = add('Cast', [bytes], toAttribute(['to', onnx.TensorProto.DataType.FLOAT]));
    add('Add', [add('MatMul', [tokens, add('Mul', [levels, steps])]), bias]);
  },
  // This is the form in which `transformer` scores its heads' keys.
  FusedMatMul({ input: [queries, keys], attribute }, add) {
    const alpha = attribute.find(({ name }) => name === 'alpha');
    const scaled = add('Mul', [queries, add('Constant', [], { ...alpha, name: 'value_float' })]);
    add('MatMul', [scaled, add('Transpose', [keys], toAttribute(['perm', [0, 1, 3, 2]]))]);
  },
  Max({ input: [values, least] }, add) {
    add('Add', [add('Relu', [add('Sub', [values, least])]), least]);
  },
};

/** From the file of an encoder that `transformer` has built. */
export function forWebGpu(file: Uint8Array): Uint8Array {
  const model = onnx.ModelProto.decode(file);
  const graph = model.graph as onnx.GraphProto;
  graph.node = (graph.node as onnx.NodeProto[]).flatMap(replaced);
  return onnx.ModelProto.encode(model).finish();
}

function replaced(node: onnx.NodeProto): onnx.INodeProto[] {
  const nodes: onnx.INodeProto[] = [];
  REPLACEMENTS[node.opType]?.(node, (opType, input, ...attribute) => {
    const name = `${node.output[0]}.${nodes.length}`;
    nodes.push({ opType, input, attribute, output: [name] });
    return name;
  });
  if (nodes.length === 0) return [node];
  nodes[nodes.length - 1].output = node.output;
  return nodes;
}
