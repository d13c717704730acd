import { groupBy } from '../../captions/grouping';
import { extensionOf, familyOf, foldName, isMedia, originalOfVersion, stemOf } from './file-names';
import { cutName, isTakeoutName, LONGEST_STEM, pictureNamedIn } from './takeout';

export const NO_NAMES: readonly string[] = [];

/**
 * The names in one directory, grouped so that only those of one group can pair. Most names say their family.
 * That of a darktable version or a Google Takeout file depends on the pictures around it, and `regroup` finds it.
 */
export class Families {
  readonly byKey = new Map<string, readonly string[]>();
  /** The family of each file whose name alone would put it in another. */
  private readonly adopted = new Map<string, string>();

  keyOf(name: string): string {
    return this.adopted.get(name) ?? familyOf(name);
  }

  get(key: string): readonly string[] {
    return this.byKey.get(key) ?? NO_NAMES;
  }

  around(name: string): readonly string[] {
    return this.get(this.keyOf(name));
  }

  add(name: string): void {
    const key = this.keyOf(name);
    this.byKey.set(key, this.get(key).concat(name));
  }

  set(key: string, names: readonly string[]): void {
    for (const name of this.get(key)) if (!names.includes(name)) this.adopted.delete(name);
    if (names.length > 0) this.byKey.set(key, names);
    else this.byKey.delete(key);
  }

  /** Returns the families that have changed, each with the names that it had. */
  regroup(): Map<string, readonly string[]> {
    const moves: { name: string; from: string; to: string }[] = [];
    let byCutName: Map<string, string[]> | undefined;
    const startingWith = (json: string) => {
      byCutName ??= groupBy([...this.byKey.values()].flat().filter(isMedia), cutName);
      return byCutName.get(cutName(stemOf(json))) ?? NO_NAMES;
    };
    for (const [from, names] of this.byKey) {
      for (const name of names) {
        if ((!this.adopted.has(name) && isPlainlyPaired(name, names)) || !isAdoptable(name)) continue;
        const to = this.familyFor(name, startingWith);
        if (to !== from) moves.push({ name, from, to });
      }
    }
    const former = new Map<string, readonly string[]>();
    for (const { name, from, to } of moves) {
      for (const key of [from, to]) if (!former.has(key)) former.set(key, this.get(key));
      this.set(
        from,
        this.get(from).filter((other) => other !== name),
      );
      if (to !== familyOf(name)) this.adopted.set(name, to);
      this.add(name);
    }
    return former;
  }

  private familyFor(name: string, startingWith: (json: string) => readonly string[]): string {
    const own = familyOf(name);
    if (extensionOf(name) === '.xmp') {
      const original = originalOfVersion(name);
      return original && !this.has(stemOf(name)) && this.has(original) ? familyOf(original) : own;
    }
    if (this.get(own).some(isMedia)) return own;
    const isNamed = (picture: string) => isMedia(picture) && isTakeoutName(name, picture);
    const named = this.around(pictureNamedIn(name)).find(isNamed);
    if (named) return familyOf(named);
    // A name that was cut off may fit several pictures, and is then nobody's.
    const fitting = stemOf(name).length < LONGEST_STEM ? [] : startingWith(name).filter(isNamed);
    const [key, ...others] = new Set(fitting.map(familyOf));
    return key !== undefined && others.length === 0 ? key : own;
  }

  private has(name: string): boolean {
    return this.around(name).some((other) => foldName(other) === foldName(name));
  }
}

/** True of nearly every sidecar, and quick to tell. */
const isPlainlyPaired = (name: string, family: readonly string[]) =>
  extensionOf(name) === '.json' ? family.some(isMedia) : family.includes(stemOf(name));

export const isAdoptable = (name: string) =>
  extensionOf(name) === '.json' || originalOfVersion(name) !== undefined;

export function familiesOf(names: Iterable<string>): Families {
  const families = new Families();
  for (const name of names) families.add(name);
  families.regroup();
  return families;
}
