/** Lists whose keywords are objects or paths, such as immich-go's `[{ "value": "Family/Mine" }]`. */

import { findNodeAtLocation, type Node, parseTree } from '#jsonc-parser';
import type { Splice } from '../../splice';
import type { Cell, PlacedRecord } from '../table';
import { without } from './document';
import { isObject, type JsonSource, placeable, rewrite, stringAt } from './object';

/** A path is in `value`, which may have its last name beside it. */
const NAME_KEYS = ['value', 'name', 'tag'];

const nameOf = (element: unknown) =>
  (isObject(element) ? NAME_KEYS.map((key) => element[key]) : [element]).find(
    (name) => typeof name === 'string',
  );

export const isTagList = (value: unknown): value is unknown[] =>
  Array.isArray(value) && value.length > 0 && value.every((element) => nameOf(element) !== undefined);

/** A cell for each element, so that a renamed keyword keeps its parents and its other fields. */
export function tagPaths(
  source: JsonSource,
  column: string,
  elements: unknown[],
  separator?: string,
): Pick<PlacedRecord, 'cells' | 'write'> {
  const parentsOf = (name: string) => (separator ? name.slice(0, name.lastIndexOf(separator) + 1) : '');
  const leafOf = (name: string) => name.slice(parentsOf(name).length);
  const leaves = elements.map((element) => leafOf(nameOf(element) ?? ''));
  const cells = leaves.map(
    (leaf): Cell => ({ column, meaning: 'keywords', content: JSON.stringify([leaf]) }),
  );

  function renamed(element: Node, from: string, to: string): Splice[] {
    if (separator && to.includes(separator))
      throw new Error(`"${to}" would read as a path in "${column}", so the file was left alone.`);
    return [element, ...NAME_KEYS.map((key) => findNodeAtLocation(element, [key]))].flatMap((node) =>
      node?.type === 'string' && leafOf(node.value) === from
        ? rewrite(stringAt(source, node.offset, node.length), parentsOf(node.value) + to)
        : [],
    );
  }

  function write(contents: Map<Cell, string>): Splice[] {
    const lists = cells.map((cell): string[] => JSON.parse(contents.get(cell) ?? cell.content));
    if (lists.some((list) => list.length > 1))
      throw new Error(`"${column}" takes no new keywords. Keep them in another sidecar.`);
    const nodes = findNodeAtLocation(parseTree(placeable(source.text)) as Node, [column])?.children ?? [];
    const places = nodes.map(({ offset, length }, at) => ({
      start: source.start + offset,
      end: source.start + offset + length,
      goes: lists[at].length === 0,
    }));
    const renamings = lists.flatMap(([leaf], at) =>
      leaf === undefined || leaf === leaves[at] ? [] : renamed(nodes[at], leaves[at], leaf),
    );
    return [...without(places), ...renamings];
  }

  return { cells, write };
}
