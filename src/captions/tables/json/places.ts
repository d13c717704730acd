import { visit } from '#jsonc-parser';
import { type JsonSource, placeable } from './object';

export interface JsonChild extends JsonSource {
  /** In an object, the place of the child's key. */
  key: { offset: number; length: number };
}

/**
 * Gives a finder of the objects directly inside the root, or inside one of its members, by index or key.
 * The text is scanned once, when the first is asked for.
 */
export function childFinder(text: string, parent?: string): (step: string | number) => JsonChild {
  let children: Map<string | number, JsonChild> | undefined;

  function scan(): Map<string | number, JsonChild> {
    const found = new Map<string | number, JsonChild>();
    const depth = parent === undefined ? 1 : 2;
    const open: { start: number; step?: string | number; key: JsonChild['key'] }[] = [];
    let key = { offset: 0, length: 0 };
    visit(placeable(text), {
      onObjectProperty(_name, offset, length) {
        key = { offset, length };
      },
      onObjectBegin(start, _length, _line, _column, pathOf) {
        const path = pathOf();
        const isChild = path.length === depth && (parent === undefined || path[0] === parent);
        open.push({ start, step: isChild ? path.at(-1) : undefined, key });
      },
      onObjectEnd(offset) {
        const object = open.pop();
        if (object?.step === undefined) return;
        found.set(object.step, {
          text: text.slice(object.start, offset + 1),
          start: object.start,
          key: object.key,
        });
      },
    });
    return found;
  }

  return (step) => {
    children ??= scan();
    return children.get(step) as JsonChild;
  };
}
