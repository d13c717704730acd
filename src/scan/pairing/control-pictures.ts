import { posix } from 'node:path';
import { groupBy } from '../../captions/grouping';
import { type FolderTree, parentOf } from '../folder-tree';
import { childOf } from '../scope';
import type { Families } from './families';
import { extensionOf, isCaptionFile, isDeveloped, isMedia, isSidecar } from './file-names';

/** Words that only trainers put in the name of a directory. */
const TRAINERS = /^(?:conditioning|conds?|controlnet|ctrl|canny|openpose|depthmaps?|masklabels?)$/;
/** Words that may as well be the subject of someone's photos. */
const AMBIGUOUS = /^(?:masks?|mattes?|controls?|conditions?|depths?|poses?|hints?|lineart|segmentations?)$/;
/** Words that mean a trainer's input only beside a directory of targets. */
const OPPOSITE_OF_TARGET = /^(?:sources?|src|inputs?|references?|refs?|start)$/;
const ROLES = [TRAINERS, AMBIGUOUS, OPPOSITE_OF_TARGET];
/** Words that say nothing of what the pictures show. */
const GENERIC = /^(?:images?|imgs?|videos?|targets?|train|training|val|test|data|datasets?|dir|maps?)$/;
/** kohya's `10_masks` is a subject with its number of repeats. */
const REPEATS = /^\d+_/;

const ROLE_SUFFIX = /[-_.](?:mask|matte|control|cond|conditioning|depth|canny|pose|openpose|hint)(?:_?\d+)?$/;
/** musubi-tuner numbers the control pictures of `a.png` as `a_0.png` and on. */
const INDEX = /_\d+$/;

type Listings = ReadonlyMap<string, Families>;

/**
 * The control pictures and masks that are known by their names or directories. A name alone is no evidence: each
 * must also have no sidecar and be the twin of another picture, as most of the files around it are.
 */
export class ControlPictures {
  private files = new Set<string>();
  private revision = -1;

  constructor(private readonly tree: FolderTree) {}

  has(file: string): boolean {
    return this.files.has(file);
  }

  /** Looks again if files have come or gone, and returns those that have become control pictures or ceased to be. */
  update(): string[] {
    if (this.revision === this.tree.revision) return [];
    this.revision = this.tree.revision;
    const listings = this.tree.listings();
    const children = groupBy([...listings.keys()].filter(Boolean), parentOf);
    const before = this.files;
    this.files = new Set();
    for (const [directory, families] of listings) {
      const names = [...besideTwins(families), ...apartFromTwins(directory, families, listings, children)];
      for (const name of names) this.files.add(childOf(directory, name));
    }
    return [...before, ...this.files].filter((file) => before.has(file) !== this.files.has(file));
  }
}

const hasMedia = (families: Families | undefined, key: string) => families?.get(key).some(isMedia) === true;
const keysWithMedia = (families: Families) =>
  [...families.byKey.keys()].filter((key) => hasMedia(families, key));
const wordsOf = (directory: string): string[] =>
  posix
    .basename(directory)
    .toLowerCase()
    .match(/\p{L}+/gu) ?? [];
const roleOf = (directory: string) =>
  REPEATS.test(posix.basename(directory))
    ? undefined
    : ROLES.find((role) => wordsOf(directory).some((word) => role.test(word)));

/** `a_mask.png` beside `a.jpg`. */
function besideTwins(families: Families): string[] {
  const twins = [...families.byKey.keys()].filter(
    (key) =>
      ROLE_SUFFIX.test(key) &&
      families.get(key).every((name) => extensionOf(name) === '.png') &&
      hasMedia(families, key.replace(ROLE_SUFFIX, '')),
  );
  if (twins.length === 0) return [];
  const others = keysWithMedia(families).length - twins.length;
  return twins.length * 2 >= others ? twins.flatMap((key) => families.get(key)) : [];
}

/** `masks/a.png` with `images/a.jpg`. */
function apartFromTwins(
  directory: string,
  families: Families,
  listings: Listings,
  children: Map<string, string[]>,
): string[] {
  let top = directory;
  while (top && !roleOf(top)) top = parentOf(top);
  if (!top) return [];
  const keys = keysWithMedia(families);
  const uncaptioned = keys.filter((key) => !families.get(key).some(isSidecar));
  const isTwinIn = (partner: string, key: string) =>
    [key, key.replace(ROLE_SUFFIX, ''), key.replace(INDEX, '')].some((each) =>
      hasMedia(listings.get(partner), each),
    );

  const below = directory.slice(top.length + 1);
  const partners = [parentOf(top), ...(children.get(parentOf(top)) ?? []).filter((other) => !roleOf(other))]
    .map((other) => {
      const nested =
        other === parentOf(top) ? [] : (children.get(other) ?? []).filter((each) => !roleOf(each));
      const directories = below ? [childOf(other, below)] : [other, ...nested];
      return {
        other,
        directories: directories.filter((each) => uncaptioned.some((key) => isTwinIn(each, key))),
      };
    })
    .filter(({ directories }) => directories.length > 0);

  // Numbered photos in a directory for each subject are twins too, but of several others, and masks are no JPEGs.
  const arePhotos =
    partners.length > 1 ||
    (wordsOf(top).some((word) => word.startsWith('mask')) &&
      keys.some((key) => families.get(key).some(isDeveloped)));
  const isCaptioned = (each: string) =>
    [...(listings.get(each)?.byKey.values() ?? [])].some((names) => names.some(isCaptionFile));
  const targets = partners
    .filter(({ other, directories }) => holdsTargets(top, other, !arePhotos && directories.some(isCaptioned)))
    .flatMap(({ directories }) => directories);
  const twins = uncaptioned.filter((key) => targets.some((target) => isTwinIn(target, key)));
  return twins.length * 2 > keys.length ? twins.flatMap((key) => families.get(key).filter(isMedia)) : [];
}

/** Whether the names of two directories, and any captions in the second, say that the first serves the second. */
function holdsTargets(controls: string, other: string, isCaptioned: boolean): boolean {
  const [role, words] = [roleOf(controls), wordsOf(other)];
  const subject = wordsOf(controls).filter((word) => ![...ROLES, GENERIC].some((kind) => kind.test(word)));
  if (!subject.every((word) => words.includes(word))) return false;
  if (role === OPPOSITE_OF_TARGET) return words.some((word) => word.startsWith('target'));
  const isPlain = REPEATS.test(posix.basename(other)) || words.every((word) => GENERIC.test(word));
  return role === TRAINERS || isCaptioned || isPlain || subject.length > 0 || other === parentOf(controls);
}
