import type { Caption, PhotoFields } from '../captions/index';
import { changesWithParents } from '../captions/xmp/index';
import type { Catalogue } from '../collection/catalogue';
import type { Origin, Showing } from '../collection/entry';
import { takersOf, willHave } from './additions';
import type { BatchRequest } from './batch';
import type { Task } from './drafts';
import type { Refusal } from './refusal';
import { isEmpty, settingFor, sharesOf } from './shares';
import { shownRefusals, withoutShown } from './shown-sentences';
import type { UnsavedTexts } from './unsaved-texts';
import { editsByItem, type Variant, type Variants } from './variants';

/** What an item's edits come to in one caption file, existing or to be made. */
export interface Step extends Task {
  embedded?: PhotoFields;
  origin: Origin;
  edits: Variant[];
}

export interface ItemPlan {
  file: string;
  /** With the captions of unsaved texts, and any origin that it is to gain. */
  origins: Origin[];
  shownIn?: Showing[];
  steps: Step[];
  /** Its first caption had none around it to follow. */
  unguided: boolean;
}

const NO_NAME = 'Every name that its caption file could have is taken.';
const NO_CAPTION: Caption = { keywords: [], sentences: [] };

/** Finds the caption files that a request concerns. A keyword is added to one, and all else reaches each. */
export function planBatch(
  catalogue: Catalogue,
  request: BatchRequest,
  unsaved: UnsavedTexts,
): { items: ItemPlan[]; refused: Refusal[] } {
  const items: ItemPlan[] = [];
  const refused: Refusal[] = [];
  const byItem = editsByItem(request);

  function planItem(file: string, edits: Variants[]): ItemPlan | Omit<Refusal, 'file'> {
    const entry = catalogue.entries.get(file);
    if (!entry) return { path: file, message: 'It is not a picture of this collection.' };
    const origins = entry.origins.map((origin) => unsaved.current(origin, entry));
    for (const { path, fault } of origins) if (fault) return { path: path || file, message: fault };

    const [first, ...later] = edits;
    const set = withoutShown(first.set, entry, origins);
    if (later.some((edit) => edit.set))
      return { path: file, message: 'Only its first edit can set a caption.' };
    let shares = set && sharesOf(origins, set);
    const adds = edits.some(({ xmp }) => xmp.whole.add?.length);
    const takers = adds ? takersOf(origins) : [];
    let unguided = false;
    if ((adds && takers.length === 0) || !isEmpty(shares?.get(undefined))) {
      const fresh = catalogue.newOrigin(file, request.newCaptions);
      if (!fresh) return { path: file, message: NO_NAME };
      // A first XMP sidecar stands in for the fields inside the picture.
      const inside = fresh.kind === 'xmp' ? origins.findIndex(({ kind }) => kind === 'embedded') : -1;
      takers.push({ ...fresh, caption: origins[inside]?.caption ?? NO_CAPTION, takesKeywords: true });
      origins[inside < 0 ? origins.length : inside] = takers[0];
      unguided = !fresh.guided;
      shares = set && sharesOf(origins, set);
    }

    const setting = (origin: Origin) => settingFor(origin, shares?.get(origin));
    const steps: Step[] = [];
    for (const origin of origins) {
      const kind = origin.kind === 'embedded' ? 'xmp' : origin.kind;
      const others = takers.includes(origin) ? origins.filter((other) => !takers.includes(other)) : undefined;
      const variants = setting(origin).concat(
        variantsFor(kind === 'xmp' ? 'xmp' : 'flat', edits, others, setting),
      );
      if (!changesWithParents(origin.caption, variants)) continue;
      const path = origin.path || catalogue.newXmp(file);
      if (!path) return { path: file, message: NO_NAME };
      const bystander = kind !== 'table' && catalogue.sharing(file, path).find((other) => !byItem.has(other));
      if (bystander) {
        const message = `${path} is also the caption of ${bystander}. Rename one of the pictures, or edit both at once.`;
        return { path, message };
      }
      steps.push({ file, path, kind, origin, embedded: entry.embedded, edits: variants });
    }
    refused.push(...shownRefusals(entry, edits));
    return { file, origins, shownIn: entry.shownIn, steps, unguided };
  }

  for (const [file, edits] of byItem) {
    try {
      const plan = planItem(file, edits);
      if ('steps' in plan) items.push(plan);
      else refused.push({ file, ...plan });
    } catch (error) {
      refused.push({ file, path: file, message: (error as Error).message });
    }
  }
  return { items, refused };
}

/** With `others`, for an origin that takes new keywords: those that the item's other origins lack. */
function variantsFor(
  spelling: 'xmp' | 'flat',
  edits: Variants[],
  others: Origin[] | undefined,
  setting: (origin: Origin) => Variant[],
): Variant[] {
  return edits.map((variants, at) => {
    const { whole, withoutAdd } = variants[spelling];
    if (!others) return withoutAdd;
    if (others.length === 0 || !whole.add) return whole;
    const soFar = edits.slice(0, at + 1).map(({ xmp }) => xmp.withoutAdd);
    const lacking = variants.xmp.whole.add?.map(
      (wanted) => !others.some((other) => willHave(other.caption, [...setting(other), ...soFar], wanted)),
    );
    return { ...whole, add: whole.add.filter((_, place) => lacking?.[place]) };
  });
}
