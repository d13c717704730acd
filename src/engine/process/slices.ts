/**
 * Carries the worker's answers to a thread that must stay free. A message is unpacked in one go, which for
 * 100,000 items takes up to a second, so long lists are fetched a slice at a time.
 */
import type { Engine } from '../../protocol/engine';
import { argumentsFrom, toBytes } from '../../protocol/json-bytes';

/** A few milliseconds' worth of the largest rows, which are changed captions. */
const SLICE = 2000;

type Slice = [list: number, rows: unknown[]];

export interface SlicedEngine {
  /** With an `id`, the lists in `value` are empty, and `more` has their rows. */
  answer(method: string, args: unknown[]): Promise<{ value: unknown; id?: number }>;
  more(id: number): Promise<Slice | undefined>;
}

/** For a caller that only passes a question and its answer on, and so need not unpack either. */
export interface Relaying {
  relay(method: string, args: Uint8Array): Promise<Uint8Array>;
}

/** The answer itself, or those of its fields that are lists. */
function listsIn(value: unknown): unknown[][] {
  if (Array.isArray(value)) return [value];
  return value?.constructor === Object ? Object.values(value).filter(Array.isArray) : [];
}

function emptied(value: object): object {
  if (Array.isArray(value)) return [];
  return Object.fromEntries(
    Object.entries(value).map(([key, field]) => [key, Array.isArray(field) ? [] : field]),
  );
}

function* slicesOf(lists: unknown[][]): Generator<Slice, undefined> {
  for (const [list, rows] of lists.entries())
    for (let start = 0; start < rows.length; start += SLICE) yield [list, rows.slice(start, start + SLICE)];
}

/** The worker's end. */
export function sliced(engine: Engine): SlicedEngine {
  const underWay = new Map<number, Slice[]>();
  let lastId = 0;
  const call = (method: string, args: unknown[]) => Reflect.apply(Reflect.get(engine, method), engine, args);
  const relay: Relaying['relay'] = async (method, args) => toBytes(await call(method, argumentsFrom(args)));
  return {
    async answer(method, args) {
      const value = await (method === 'relay' ? Reflect.apply(relay, undefined, args) : call(method, args));
      const lists = listsIn(value);
      if (lists.every(({ length }) => length <= SLICE)) return { value };
      underWay.set(++lastId, [...slicesOf(lists)]);
      return { value: emptied(value), id: lastId };
    },
    async more(id) {
      const slice = underWay.get(id)?.shift();
      if (!slice) underWay.delete(id);
      return slice;
    },
  };
}

/** The caller's end. */
export function joined(remote: SlicedEngine): Engine & Relaying {
  async function ask(method: string, args: unknown[]): Promise<unknown> {
    const { value, id } = await remote.answer(method, args);
    if (id === undefined) return value;
    const lists = listsIn(value);
    for (let slice = await remote.more(id); slice; slice = await remote.more(id))
      lists[slice[0]].push(...slice[1]);
    return value;
  }
  return new Proxy({} as Engine & Relaying, {
    get:
      (_, method: string) =>
      (...args: unknown[]) =>
        ask(method, args),
  });
}
