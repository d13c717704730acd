/** Check for Training: its findings, and the remedies behind their fixes. */

import { parseCaption, textOf } from '../../../captions/caption';
import type { Entry } from '../../../captions/entry';
import type { Finding, TrainingKind } from '../../../protocol/audit';
import { isVisual } from '../../../protocol/file-kinds';
import type { ReadOptions } from '../../../scan/files';
import { extensionOf } from '../../../scan/pairing/file-names';
import {
  laterLines,
  namesakesIn,
  namingFault,
  type Remedy,
  type TrainingFault,
} from '../../../scan/training-files';
import { finding } from '../finding';
import { cutIn } from './cut-off';
import { pastedIn } from './repeats';
import {
  areAlternatives,
  type CaptionHabits,
  captionFor,
  lengthOf,
  linesOf,
  type TrainerView,
  type TrainingCaption,
} from './training-set';
import { triggerFindings } from './triggers';
import { cutOffFault, preambleFault, refusalFault, TOKEN_LIMITS, tooLongFault } from './wording-faults';

const SCORES: Record<Exclude<TrainingKind, 'trigger word'>, number> = {
  empty: 1,
  refusal: 0.99,
  'unread caption': 0.98,
  'no caption': 0.97,
  preamble: 0.96,
  'byte order mark': 0.95,
  'shared stem': 0.9,
  'cut off': 0.88,
  'mixed extensions': 0.85,
  repeated: 0.8,
  'too long': 0.75,
  // Later lines may be meant, for a trainer that picks one.
  'later lines': 0.7,
};

const FROM_PICTURE: Partial<Record<TrainingKind, Finding['fromPicture']>> = {
  'no caption': 'write',
  empty: 'write',
  refusal: 'replace',
  repeated: 'replace',
  'cut off': 'finish',
};

/** Up to so many long captions, or this share, are worth shortening. More need a higher limit. */
const FEW_LONG = { count: 2, share: 0.1 };
const EVIDENCE = 12;
/** Regularisation pictures are trained on their folder's name. */
const REGULARISATION = /(?:^|\/)reg(?:ulari[sz]ation)?(?:[_ -][^/]*)?\/\d+_[^/]+$/i;
const NO_HABITS: CaptionHabits = { hasAlternatives: false, omitsLastStop: false };

/** A row is changed by an edit, since a repair takes a whole file. */
function fixFor({ entry, text, isRow }: TrainingCaption, remedy: Remedy & { label: string }): Finding['fix'] {
  const { label, revise } = remedy;
  if (!isRow) return { label, repair: true };
  const left = parseCaption(revise?.(text) ?? '');
  if (!left || textOf(entry) !== text) return undefined;
  const set = { keywords: left.keywords, sentences: left.sentences };
  return { label, edits: [{ files: [entry.file], expects: text, set }] };
}

function findingOf(caption: TrainingCaption, { remedy, ...fault }: TrainingFault, evidence?: string[]) {
  const { file } = caption.entry;
  const fromPicture = isVisual(file) ? FROM_PICTURE[fault.kind] : undefined;
  return finding({
    path: caption.path,
    ...fault,
    file,
    score: SCORES[fault.kind as keyof typeof SCORES],
    fix: remedy && fixFor(caption, remedy),
    ...(fromPicture && { fromPicture }),
    ...(evidence && { evidence }),
  });
}

/** In the order in which their remedies are applied. */
function textFaults({ text, fault, isRow }: TrainingCaption, habits: CaptionHabits): TrainingFault[] {
  const refusal = refusalFault(text);
  const picksLine = habits.hasAlternatives && areAlternatives(text);
  const faults = refusal
    ? [refusal]
    : [
        preambleFault(text),
        picksLine && !cutIn(linesOf(text).at(-1) ?? '')
          ? undefined
          : cutOffFault(text, habits.omitsLastStop || picksLine),
        isRow || picksLine ? undefined : laterLines(text),
      ];
  return [fault, ...faults].flatMap((each) => each ?? []);
}

/** One for each caption past the limit. Where no limit is given and many are past the default, one says so for all. */
function lengthFindings({ subsets }: TrainerView, maxTokens?: number): Finding[] {
  const measured = subsets
    .flatMap((subset) => subset.captions.map((caption) => ({ caption, tokens: lengthOf(caption, subset) })))
    .filter(({ caption }) => caption.text !== '');
  const past = (limit: number) => measured.filter(({ tokens }) => tokens > limit);
  const few = Math.max(FEW_LONG.count, FEW_LONG.share * measured.length);
  const limit =
    maxTokens ?? TOKEN_LIMITS.find((each) => past(each).length <= few) ?? Math.max(...TOKEN_LIMITS);
  const findings = past(limit).map(({ caption, tokens }) =>
    findingOf(caption, tooLongFault(caption.text, tokens, limit)),
  );
  const [usual] = TOKEN_LIMITS;
  const held = past(usual).filter(({ tokens }) => tokens <= limit);
  if (maxTokens !== undefined || held.length === 0) return findings;
  const { caption, tokens } = held.reduce((a, b) => (b.tokens > a.tokens ? b : a));
  const reason = `${past(usual).length} of the ${measured.length} captions have more than kohya's default of ${usual} tokens, and this one has ${tokens}. Set max_token_length to ${limit}.`;
  return [...findings, findingOf(caption, { kind: 'too long', reason })];
}

export function trainingFindings(set: TrainerView, options: ReadOptions, maxTokens?: number): Finding[] {
  const ofSubsets = set.subsets.flatMap((subset) => {
    const namesakes = namesakesIn(subset.captions.map(({ entry }) => entry));
    const ofCaptions = subset.captions.flatMap((caption) => {
      const { entry } = caption;
      const other = namesakes.get(entry.file);
      const faults = other && other !== entry.file && !set.table ? [sharedStem(other)] : [];
      const naming = caption.isRow ? undefined : namingFault(entry, set.extension, options, !!other);
      if (naming && set.table) {
        const reason = `${set.table} has no caption for this picture.`;
        faults.push(naming.kind === 'no caption' ? { ...naming, reason } : { kind: naming.kind, reason });
      } else if (naming && !(naming.kind === 'no caption' && REGULARISATION.test(subset.directory)))
        faults.push(naming);
      return [...faults, ...textFaults(caption, subset)].map((fault) => findingOf(caption, fault));
    });
    const pasted = pastedIn(subset, options.folder).flatMap((group) => {
      const reason = `${group.length} pictures have this very caption, so it teaches nothing about what differs.`;
      const some = group.slice(0, EVIDENCE + 1).map(({ entry }) => entry.file);
      return group.map((caption) =>
        findingOf(
          caption,
          { kind: 'repeated', reason },
          some.filter((file) => file !== caption.entry.file),
        ),
      );
    });
    return [...ofCaptions, ...pasted, ...triggerFindings(subset)];
  });
  return onceEach([...ofSubsets, ...lengthFindings(set, maxTokens)], set);
}

const sharedStem = (other: string): TrainingFault => ({
  kind: 'shared stem',
  path: undefined,
  other,
  reason: `It has the same stem as ${other}, so a trainer gives both one caption. Rename one of them.`,
});

/** Two items that read one text file have its faults once. */
function onceEach(findings: Finding[], { table }: TrainerView): Finding[] {
  const keyOf = ({ id, kind, path }: Finding) =>
    table || !path || kind === 'unread caption' ? id : `${kind} ${path}`;
  return [...new Map(findings.map((each) => [keyOf(each), each])).values()];
}

/** The remedies of those of one item's findings that still hold, in the order in which they are applied. */
export function remediesFor(entry: Entry, findings: Finding[], options: ReadOptions, sharesStem: boolean) {
  // The extension and the limit depend on the directory that was checked, so they are taken from the findings.
  const otherOf = (...kinds: Finding['kind'][]) => findings.find(({ kind }) => kinds.includes(kind))?.other;
  const extension = otherOf('mixed extensions', 'unread caption') ?? extensionOf(findings[0].path ?? '');
  const caption = captionFor(entry, extension, options);
  const [limit, tokens] = [Number(otherOf('too long')), lengthOf(caption, NO_HABITS)];
  const faults = [
    ...textFaults(caption, NO_HABITS),
    tokens > limit ? tooLongFault(caption.text, tokens, limit) : undefined,
    namingFault(entry, extension, options, sharesStem),
  ];
  const ids = new Set(findings.map(({ id }) => id));
  return faults.flatMap((fault) => {
    if (!fault?.remedy || !ids.has(findingOf(caption, fault).id)) return [];
    return { file: entry.file, path: fault.remedy.create?.path ?? caption.path ?? '', remedy: fault.remedy };
  });
}
