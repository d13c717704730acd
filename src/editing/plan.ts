import type { Caption, PhotoFields } from '../captions/index';
import { changesWithParents } from '../captions/xmp/index';
import type { Catalogue } from '../collection/catalogue';
import { type Origin, originsIn, type Showing } from '../collection/entry';
import { mediumOf } from '../collection/file-names';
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
const NO_TRANSLATION = 'The document has no file in that language.';
const SPARED =
  'A batch that changes pictures leaves documents alone. Name the documents, or their folder, on their own.';
const NO_CAPTION: Caption = { keywords: [], sentences: [] };

const reaches = ({ language }: Variants, origin: Origin) =>
  language === undefined || language === (origin.language ?? '');

/** Finds the caption files that a request concerns. A keyword is added to one, and all else reaches each. */
export function planBatch(
  catalogue: Catalogue,
  request: BatchRequest,
  unsaved: UnsavedTexts,
): { items: ItemPlan[]; refused: Refusal[] } {
  const items: ItemPlan[] = [];
  const refused: Refusal[] = [];
  const byItem = editsByItem(request);
  const spared = catalogue.sparedIn([...byItem.keys()]);

  function planItem(file: string, edits: Variants[]): ItemPlan | Omit<Refusal, 'file'> {
    const entry = catalogue.entries.get(file);
    if (!entry) return { path: file, message: 'It is not an item of this collection.' };
    const origins = entry.origins.map((origin) => unsaved.current(origin, entry));
    const isReached = (origin: Origin) => edits.some((edit) => reaches(edit, origin));
    for (const { path, fault } of origins.filter(isReached))
      if (fault) return { path: path || file, message: fault };

    const [first, ...later] = edits;
    const set = withoutShown(first.set, entry, origins);
    if (later.some((edit) => edit.set))
      return { path: file, message: 'Only its first edit can set a caption.' };
    const share = () => set && sharesOf(originsIn(origins, first.language), set);
    let shares = share();
    const takers = new Map<string | undefined, Origin[]>();
    let unguided = false;
    for (const language of new Set(edits.map((edit) => edit.language))) {
      const adds = edits.some((edit) => edit.language === language && edit.xmp.whole.add?.length);
      const able = adds ? takersOf(originsIn(origins, language)) : [];
      takers.set(language, able);
      if ((!adds || able.length > 0) && (language !== first.language || isEmpty(shares?.get(undefined))))
        continue;
      if (origins[0]?.kind === 'document') return { path: file, message: NO_TRANSLATION };
      const fresh = catalogue.newOrigin(file, request.newCaptions, language);
      if (!fresh) return { path: file, message: NO_NAME };
      // A first XMP sidecar stands in for the fields inside the picture.
      const inside = fresh.kind === 'xmp' ? origins.findIndex(({ kind }) => kind === 'embedded') : -1;
      able.push({ ...fresh, caption: origins[inside]?.caption ?? NO_CAPTION, takesKeywords: true });
      origins[inside < 0 ? origins.length : inside] = able[0];
      unguided ||= !fresh.guided;
      shares = share();
    }

    const setting = (origin: Origin) => settingFor(origin, shares?.get(origin));
    const steps: Step[] = [];
    for (const origin of origins) {
      const kind = origin.kind === 'embedded' ? 'xmp' : origin.kind;
      const othersFor = ({ language }: Variants) => {
        const able = takers.get(language);
        if (!able?.includes(origin)) return undefined;
        return originsIn(origins, origin.language ?? '').filter((other) => !able.includes(other));
      };
      const own = edits.filter((edit) => reaches(edit, origin));
      const variants = setting(origin).concat(
        variantsFor(kind === 'xmp' ? 'xmp' : 'flat', own, othersFor, setting),
      );
      if (!changesWithParents(origin.caption, variants)) continue;
      const path = origin.path || catalogue.newXmp(file);
      if (!path) return { path: file, message: NO_NAME };
      // A clip and its poster are one work, with one caption.
      const isBystander = (other: string) => !byItem.has(other) && mediumOf(other) === mediumOf(file);
      const bystander = kind !== 'table' && catalogue.sharing(file, path).find(isBystander);
      if (bystander) {
        const message = `${path} is also the caption of ${bystander}. Rename one of the ${mediumOf(file)}s, or edit both at once.`;
        return { path, message };
      }
      steps.push({ file, path, kind, origin, embedded: entry.embedded, edits: variants });
    }
    if (steps.length > 0 && spared.has(file)) return { path: file, message: SPARED };
    refused.push(
      ...shownRefusals(
        entry,
        edits.filter(({ language }) => !language),
      ),
    );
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

/** An origin that takes an edit's new keywords has `others`, of its language, and takes those that they lack. */
function variantsFor(
  spelling: 'xmp' | 'flat',
  edits: Variants[],
  othersFor: (edit: Variants) => Origin[] | undefined,
  setting: (origin: Origin) => Variant[],
): Variant[] {
  return edits.map((variants, at) => {
    const { whole, withoutAdd } = variants[spelling];
    const others = othersFor(variants);
    if (!others) return withoutAdd;
    if (others.length === 0 || !whole.add) return whole;
    const soFar = edits.slice(0, at + 1).map(({ xmp }) => xmp.withoutAdd);
    const lacking = variants.xmp.whole.add?.map(
      (wanted) => !others.some((other) => willHave(other.caption, [...setting(other), ...soFar], wanted)),
    );
    return { ...whole, add: whole.add.filter((_, place) => lacking?.[place]) };
  });
}
