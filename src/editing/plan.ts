import { textOf } from '../captions/caption';
import { type Appearance, type Entry, type Origin, originsIn, wholeCaption } from '../captions/entry';
import { type Caption, type PhotoFields, termOf } from '../captions/index';
import { captionOfFields } from '../captions/xmp/index';
import { changesWithParents } from '../captions/xmp/revise-fields';
import type { Problem } from '../protocol/engine';
import { mediumOf } from '../protocol/file-kinds';
import type { Catalogue } from '../scan/catalogue';
import type { NewOrigin } from '../scan/conventions';
import { foldName, isMedia, isRaw, stemOf } from '../scan/pairing/file-names';
import type { UnsavedTexts } from './files/locations';
import {
  type BatchRequest,
  editsByItem,
  type ItemEdit,
  type OrderedEdit,
  withoutParents,
} from './item-edits';
import type { FileTask } from './plan-writes';
import { withTagLists } from './tag-edits';
import {
  isEmpty,
  isTrainerFile,
  keywordTargets,
  shownRefusals,
  splitAmong,
  trainerFilesOf,
  willHave,
  withoutShown,
} from './targets';

/** What an item's edits come to in one caption file, existing or to be made. */
export interface FileEdit extends FileTask {
  embedded?: PhotoFields;
  origin: Origin;
  edits: OrderedEdit[];
  /** Whether the edits were made for the origin's caption, and would harm any other. */
  isExacting: boolean;
}

export interface ItemPlan {
  file: string;
  /** With the captions of unsaved texts, and any origin that it is to gain. */
  origins: Origin[];
  shownIn?: Appearance[];
  steps: FileEdit[];
  /** Its first caption had none around it to follow. */
  unguided: boolean;
}

interface PlanningContext {
  catalogue: Catalogue;
  unsaved: UnsavedTexts;
  newCaptions?: string;
  byItem: Map<string, ItemEdit[]>;
  /** The documents that the batch leaves alone. */
  spared: Set<string>;
}

export const CHANGED_MEANWHILE = 'Its caption has been changed meanwhile, so it was left alone.';
const NO_NAME = 'Every name that its caption file could have is taken.';
const NO_TRANSLATION = 'The document has no file in that language.';
const SPARED =
  'A batch that changes pictures leaves documents alone. Name the documents, or their folder, on their own.';
const NO_CAPTION: Caption = { keywords: [], sentences: [] };

/** A refusal whose cause lies in one of the item's caption files. */
class FileRefusal extends Error {
  constructor(
    readonly path: string,
    message: string,
  ) {
    super(message);
  }
}

const reaches = ({ language }: ItemEdit, origin: Origin) =>
  language === undefined || language === (origin.language ?? '');

const isFronted = ({ flat }: ItemEdit, keyword: string) =>
  flat.whole.front?.some((front) => termOf(withoutParents(front)) === termOf(withoutParents(keyword))) ===
  true;

/** Finds the files that a request concerns. `keywordTargets` says which get new keywords. Other edits reach all. */
export function planBatch(catalogue: Catalogue, request: BatchRequest, unsaved: UnsavedTexts) {
  const items: ItemPlan[] = [];
  const refused: Problem[] = [];
  const byItem = editsByItem({
    ...request,
    edits: request.edits.map((edit) => withTagLists(edit, catalogue)),
  });
  const spared = catalogue.documentsSkippedIn([...byItem.keys()]);
  const batch = { catalogue, unsaved, newCaptions: request.newCaptions, byItem, spared };
  const { dryRun, stopsAtTop, top = Infinity } = request;
  let wanted = dryRun && stopsAtTop ? top : Infinity;
  for (const [file, edits] of byItem) {
    if (wanted <= 0) return { items, refused, isPartial: true };
    try {
      const entry = catalogue.entries.get(file);
      if (!entry) throw new Error('It is not an item of this collection.');
      const item = new ItemPlanner(batch, entry, edits).plan();
      if (item.steps.length > 0) {
        items.push(item);
        wanted--;
      }
      const unnamed = edits.filter(({ language }) => !language);
      refused.push(...shownRefusals(entry, unnamed));
    } catch (error) {
      const path = error instanceof FileRefusal ? error.path : file;
      refused.push({ file, path, message: (error as Error).message });
    }
  }
  return { items, refused, isPartial: false };
}

/** Plans the edits of one item. Each stage throws the reason if the item has to be left alone. */
class ItemPlanner {
  private readonly origins: Origin[];
  /** By the language that an edit names: the origins that take its new keywords. */
  private readonly targets = new Map<string | undefined, Origin[]>();
  private portions?: ReturnType<typeof splitAmong>;
  private unguided = false;

  constructor(
    private readonly batch: PlanningContext,
    private readonly entry: Entry,
    private readonly edits: ItemEdit[],
  ) {
    this.origins = entry.origins.map((origin) => batch.unsaved.current(origin, entry));
    for (const language of new Set(edits.map((edit) => edit.language))) this.takeInNewCaption(language);
  }

  /** A new caption that is open in the editor counts before its first save. */
  private takeInNewCaption(language: string | undefined): void {
    if (originsIn(this.origins, language).some(({ path }) => path !== '')) return;
    const fresh = this.newOrigin(language);
    if (fresh?.kind !== 'text') return;
    const blank = { ...fresh, caption: NO_CAPTION, takesKeywords: true };
    const current = this.batch.unsaved.current(blank, this.entry);
    if (current !== blank) this.origins.push(current);
  }

  plan(): ItemPlan {
    const { file, shownIn } = this.entry;
    this.checkOrigins();
    this.checkExpected();
    this.splitNewCaption();
    for (const language of new Set(this.edits.map((edit) => edit.language))) this.findTargets(language);
    const steps = this.origins.flatMap((origin) => this.stepFor(origin) ?? []);
    if (steps.length > 0 && this.batch.spared.has(file)) throw new Error(SPARED);
    return { file, origins: this.origins, shownIn, steps, unguided: this.unguided };
  }

  private checkOrigins(): void {
    for (const origin of this.origins) {
      if (origin.fault && this.edits.some((edit) => reaches(edit, origin)))
        throw new FileRefusal(origin.path || this.entry.file, origin.fault);
    }
  }

  private checkExpected(): void {
    const isStale = ({ expects }: ItemEdit) =>
      expects !== undefined && expects !== textOf(wholeCaption(this.origins, this.entry.shownIn));
    if (this.edits.some(isStale)) throw new Error(CHANGED_MEANWHILE);
  }

  /** Divides a whole new caption among the origins as they are now. */
  private splitNewCaption(): void {
    const [first, ...later] = this.edits;
    if (later.some((edit) => edit.set)) throw new Error('Only its first edit can set a caption.');
    const set = withoutShown(first.set, this.entry, this.origins);
    this.portions = set && splitAmong(originsIn(this.origins, first.language), set);
  }

  /** Also gives the item the caption files that it lacks for what is new in this language. */
  private findTargets(language: string | undefined): void {
    const adding = this.edits.filter((edit) => edit.language === language && edit.xmp.whole.add?.length);
    const hasUnplacedText = language === this.edits[0].language && !isEmpty(this.portions?.get(undefined));
    if (adding.length === 0 && !hasUnplacedText) return;
    const known = () => originsIn(this.origins, language);
    const present = keywordTargets(known());
    const fresh =
      present.length === 0 || hasUnplacedText ? this.addOrigin(this.firstOrigin(language)) : undefined;
    const targets = fresh ? [fresh, ...present.filter((target) => this.origins.includes(target))] : present;
    targets.push(...this.addTwinSidecars(targets, fresh !== undefined));
    const hasTrigger = adding.some((edit) => edit.xmp.whole.add?.some((keyword) => isFronted(edit, keyword)));
    if (hasTrigger && !known().some(isTrainerFile)) this.addTrainerFile(language);
    this.targets.set(language, targets);
    this.splitNewCaption();
  }

  private newOrigin(language: string | undefined) {
    return this.batch.catalogue.newOrigin(this.entry.file, this.batch.newCaptions, language);
  }

  private firstOrigin(language: string | undefined): NewOrigin {
    if (this.origins[0]?.kind === 'document') throw new Error(NO_TRANSLATION);
    const fresh = this.newOrigin(language);
    if (!fresh) throw new Error(NO_NAME);
    this.unguided ||= !fresh.guided;
    return fresh;
  }

  private addOrigin(fresh: NewOrigin): Origin {
    // A first XMP sidecar stands in for the fields inside the picture.
    const inside = fresh.kind === 'xmp' ? this.origins.findIndex(({ kind }) => kind === 'embedded') : -1;
    const origin = { ...fresh, caption: this.origins[inside]?.caption ?? NO_CAPTION, takesKeywords: true };
    this.origins[inside < 0 ? this.origins.length : inside] = origin;
    return origin;
  }

  /** The programs that name sidecars in full take a RAW file and its JPEG for two pictures, so each needs one. */
  private addTwinSidecars(targets: Origin[], isFresh: boolean): Origin[] {
    const { file, companions = [], embedded = {} } = this.entry;
    const raws = companions.filter(isRaw);
    const xmp = raws.length > 0 && targets.find(({ kind }) => kind === 'xmp' || kind === 'embedded');
    if (!xmp || !isMedia(stemOf(this.pathOf(xmp)))) return [];
    if (!isFresh && xmp.path !== '' && this.batch.newCaptions !== 'full-xmp') return [];
    // A new sidecar starts from what is inside the picture, which must not bring back what was removed.
    const caption = captionOfFields(embedded);
    const isCurrent = (part: 'keywords' | 'sentences') =>
      caption[part].every((text) => this.origins.some((origin) => origin.caption[part].includes(text)));
    if (!isCurrent('keywords') || !isCurrent('sentences')) return [];
    const taken = this.origins.map((origin) => foldName(this.pathOf(origin)));
    const twins = [file, ...raws]
      .map((picture) => `${picture}.xmp`)
      .filter((path) => !taken.includes(foldName(path)))
      .map((path): Origin => ({ path, kind: 'xmp', name: '', caption, takesKeywords: true }));
    this.origins.push(...twins);
    return twins;
  }

  /** No trainer reads XMP, so where the captions around are a trainer's, a trigger word needs such a file too. */
  private addTrainerFile(language: string | undefined): void {
    const fresh = this.newOrigin(language);
    const isChosen = fresh?.guided || this.batch.newCaptions !== undefined;
    if (fresh && isChosen && fresh.kind !== 'xmp') this.addOrigin(fresh);
  }

  private stepFor(origin: Origin): FileEdit | undefined {
    const { file, embedded } = this.entry;
    const kind = origin.kind === 'embedded' ? 'xmp' : origin.kind;
    const reaching = this.edits.filter((edit) => reaches(edit, origin));
    const edits = this.setEditOf(origin).concat(
      reaching.map((edit, at) => {
        const { whole, withoutAdd } = edit[kind === 'xmp' ? 'xmp' : 'flat'];
        const taken = edit.xmp.whole.add?.map((keyword) =>
          this.takes(origin, keyword, reaching.slice(0, at + 1)),
        );
        if (!taken?.includes(true)) return withoutAdd;
        return taken.includes(false)
          ? { ...whole, add: whole.add?.filter((_, place) => taken[place]) }
          : whole;
      }),
    );
    if (!changesWithParents(origin.caption, edits)) return undefined;
    const path = this.pathOf(origin);
    const isExacting = reaching.some(({ expects }) => expects !== undefined);
    if (kind !== 'table') this.checkBystanders(path, isExacting);
    return { file, path, kind, origin, embedded, edits, isExacting };
  }

  /** Whether an origin gets a keyword that the last of these edits adds. */
  private takes(origin: Origin, keyword: string, edits: ItemEdit[]): boolean {
    const edit = edits[edits.length - 1];
    const targets = this.targets.get(edit.language) ?? [];
    const trainers = isFronted(edit, keyword) ? trainerFilesOf(originsIn(this.origins, edit.language)) : [];
    if (trainers.length > 0) return trainers.includes(origin);
    if (!targets.includes(origin)) return false;
    const soFar = edits.map(({ xmp }) => xmp.withoutAdd);
    return !originsIn(this.origins, origin.language ?? '').some(
      (other) =>
        !targets.includes(other) && willHave(other.caption, [...this.setEditOf(other), ...soFar], keyword),
    );
  }

  private setEditOf(origin: Origin): OrderedEdit[] {
    const set = this.portions?.get(origin);
    // It comes before all of an item's other edits.
    return set ? [{ order: -1, set }] : [];
  }

  private pathOf(origin: Origin): string {
    const path =
      origin.path || this.batch.catalogue.conventions.newXmp(this.entry.file, this.batch.newCaptions);
    if (!path) throw new Error(NO_NAME);
    return path;
  }

  /** An edit that was made for one item is not for another, even if the batch has one for that too. */
  private checkBystanders(path: string, isExacting: boolean): void {
    const { file } = this.entry;
    // A clip and its poster are one work, with one caption.
    const isBystander = (other: string) =>
      (isExacting || !this.batch.byItem.has(other)) && mediumOf(other) === mediumOf(file);
    const bystander = this.batch.catalogue.sharing(file, path).find(isBystander);
    if (!bystander) return;
    const advice = `Rename one of the ${mediumOf(file)}s${isExacting ? '' : ', or edit both at once'}.`;
    throw new FileRefusal(path, `${path} is also the caption of ${bystander}. ${advice}`);
  }
}
