import type { MixedMediaGraph, Node } from '../graph/index';
import type { Counterpart, Value } from '../protocol/across';
import { named, goesWith as scoreValues } from '../suggest/across';

/**
 * What goes with a value in a program's own graph, among the values of the attribute `to`, best first.
 * An object is named by `file`. What it has already is left out.
 */
export function goesWith(
  graph: MixedMediaGraph,
  from: Value,
  to: string,
  { top = 10 }: { top?: number } = {},
): Counterpart[] {
  for (const name of [from.attribute, to])
    if (!Object.hasOwn(graph.attributes, name)) throw new RangeError(`No attribute "${name}".`);
  graph.link();
  const object = 'file' in from ? graph.objectNode(from.file) : undefined;
  const own = new Set(object === undefined ? [] : graph.valuesOf(object, to));
  const accept = (value: Node) => !own.has(value);
  return scoreValues(graph, nodesOf(graph, from), to, { top, accept }).map((found) => named(graph, found));
}

function nodesOf(graph: MixedMediaGraph, value: Value): Node[] {
  if ('term' in value) {
    const token = graph.tokenNode(value.attribute, value.term);
    if (token === undefined) throw new RangeError(`No object has "${value.term}" as its ${value.attribute}.`);
    return [token];
  }
  const object = graph.objectNode(value.file);
  if (object === undefined) throw new RangeError(`No object "${value.file}".`);
  return graph.valuesOf(object, value.attribute);
}
