import type { CaptionEdit, WantedCaption } from '../captions/format';
import { leafOf } from '../captions/term';
import type { EditRequest } from '../protocol/editing';

export interface BatchRequest
  extends Pick<
    EditRequest,
    'edits' | 'unsaved' | 'dryRun' | 'dryRunIf' | 'top' | 'stopsAtTop' | 'newCaptions'
  > {
  /** The path of each hierarchical keyword in `add` and `rename`, by the keyword as given there. */
  paths?: Record<string, string>;
}

/** One edit of a request, as a caption file takes it. `order` is its place in the request. */
export interface OrderedEdit extends CaptionEdit {
  order: number;
}

/** An edit as XMP takes it, with paths, and as other formats do, with the leaves of known paths. */
export interface ItemEdit {
  /** The item's whole new caption, which is split among its files. */
  set?: WantedCaption;
  /** The language of the files that the edit reaches. If absent, it reaches all. */
  language?: string;
  expects?: string;
  xmp: { whole: OrderedEdit; withoutAdd: OrderedEdit };
  flat: { whole: OrderedEdit; withoutAdd: OrderedEdit };
}

const WORD = /[\p{L}\p{N}]/u;

/** Not a trainer's choice such as `{a|b}`, nor a face such as `:|`. */
export function isPath(keyword: string): boolean {
  return (
    keyword.includes('|') && !keyword.includes('{') && keyword.split('|').every((part) => WORD.test(part))
  );
}

export function withoutParents(keyword: string): string {
  return isPath(keyword) ? leafOf(keyword).trim() : keyword;
}

/** Each item's edits, in order. Items with the same edit share one object. */
export function editsByItem({ edits, paths = {} }: BatchRequest): Map<string, ItemEdit[]> {
  const pathOf = (keyword: string) => (Object.hasOwn(paths, keyword) ? paths[keyword] : keyword);
  // Only a path that the collection's photos have is known to be one. In text, any other bar is just text.
  const flatOf = (keyword: string) =>
    Object.hasOwn(paths, keyword) ? withoutParents(paths[keyword]) : keyword;
  const byItem = new Map<string, ItemEdit[]>();
  for (const [order, { files, set, language, expects, ...edit }] of edits.entries()) {
    const spelt = (spell: (keyword: string) => string) => {
      const rename = edit.rename?.map(({ from, to }) => ({ from, to: spell(to) }));
      const whole = { ...edit, order, rename, add: edit.add?.map(spell) };
      return { whole, withoutAdd: { ...whole, add: undefined } };
    };
    const itemEdit = { set, language, expects, xmp: spelt(pathOf), flat: spelt(flatOf) };
    for (const file of files) {
      const earlier = byItem.get(file);
      if (!earlier) byItem.set(file, [itemEdit]);
      else if (earlier.at(-1) !== itemEdit) earlier.push(itemEdit);
    }
  }
  return byItem;
}

/** The edits of two items that share a caption. Each is made once, since a swap made twice would be none. */
export function mergeEdits(first: OrderedEdit[], second: OrderedEdit[]): OrderedEdit[] {
  const byOrder = new Map<number, OrderedEdit>();
  for (const edit of [...first, ...second]) {
    const add = [...new Set([...(byOrder.get(edit.order)?.add ?? []), ...(edit.add ?? [])])];
    byOrder.set(edit.order, { ...edit, add });
  }
  return [...byOrder.values()].sort((a, b) => a.order - b.order);
}
