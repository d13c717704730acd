/** What the steps of an edit do to a caption's sequence, in any format. */

import { type Caption, textOf } from '../caption';
import type { CaptionEdit } from '../format';
import { checkKeywords, checkPattern, withinLimits } from '../limits';
import { termMatcher } from '../patterns';
import { leafOf, termOf, withinWeight, withSpaces } from '../term';
import { spelled } from '../text/list-style';
import type { Revised } from './align';
import { replacing } from './replace';
import {
  type CaptionPart,
  isKeyword,
  isSameSequence,
  readSequence,
  type Sequence,
  sequenceOfFields,
  withNames,
  withoutRepeats,
  withParts,
  withText,
} from './sequence';
import {
  appended,
  movedTo,
  newKeyword,
  openingTerms,
  sortedAfter,
  toFront,
  withKeywordsSet,
  withSentencesSet,
} from './set';
import { sortingByCategory, withCanonicalTags, withImpliedTags } from './tag-steps';

/** A revised caption whose keywords and sentences are fields of their own. */
export interface Revision {
  keywords: Revised[];
  sentences: Revised[];
}

type EditStep = (sequence: Sequence) => Sequence;

function nameOf(keyword: string): string {
  if (keyword.trim() === '') throw new Error('A keyword cannot be empty.');
  if (/[\r\n]/.test(keyword.trim())) throw new Error('A keyword cannot hold a line break.');
  return keyword.trim();
}

export const textsOf = (list: Revised[]) => list.map(({ text }) => text);

function removing(matches: (keyword: string) => boolean, matchesPath = matches): EditStep {
  const goes = (part: CaptionPart) =>
    isKeyword(part) && (matches(part.text) || (part.path && matchesPath(part.path)));
  return (sequence) => withParts(sequence, (part) => (goes(part) ? undefined : part));
}

function renaming(pairs: NonNullable<CaptionEdit['rename']>): EditStep {
  const names = new Map(
    pairs
      .filter(({ from, to }) => from.trim() !== nameOf(to))
      .map(({ from, to }) => [termOf(from), to.trim()]),
  );
  return (sequence) =>
    withNames(sequence, ({ text, path }) => {
      const name = (path && names.get(termOf(path))) || names.get(termOf(text));
      return name ? withinWeight(text, () => name) : text;
    });
}

const spacing: EditStep = (sequence) =>
  withParts(sequence, (part) => (isKeyword(part) ? withText(part, withSpaces(part.text)) : part));

function adding(names: string[], fronted: string[]): EditStep {
  const wanted = new Map<string, string>();
  for (const name of names) if (!wanted.has(termOf(name))) wanted.set(termOf(name), name);
  return (sequence) => {
    const had = new Set<string>();
    for (const part of sequence.parts)
      if (isKeyword(part)) had.add(termOf(part.text)).add(termOf(part.path ?? part.text));
    for (const term of openingTerms(sequence)) if (fronted.includes(term)) had.add(term);
    const missing = [...wanted].filter(
      ([term, name]) => !had.has(term) && !had.has(termOf(spelled(name, sequence.listing))),
    );
    const keywords = missing.map(([, name]) => newKeyword(sequence, name));
    return keywords.length > 0 ? appended(sequence, keywords) : sequence;
  };
}

function applyingLists(edit: CaptionEdit): EditStep[] {
  const { lists, removeCategories = [] } = edit;
  if (!lists) return [];
  const { remove = [], removeMatching = [] } = edit.barred ?? edit;
  const isInCategory = (keyword: string) => removeCategories.includes(lists.rules.categoryOf(keyword) ?? '');
  const [terms, matches] = [new Set(remove.map(termOf)), termMatcher(removeMatching)];
  const isRemoved = (tag: string) =>
    [tag, leafOf(tag)].some((name) => terms.has(termOf(name))) || matches(leafOf(tag));
  const steps: EditStep[] = [];
  if (edit.canonical) steps.push((sequence) => withCanonicalTags(sequence, lists, isRemoved));
  if (edit.imply)
    steps.push((sequence) => withImpliedTags(sequence, lists, (tag) => isRemoved(tag) || isInCategory(tag)));
  if (removeCategories.length > 0) {
    steps.push((sequence) =>
      withParts(sequence, (part) =>
        isKeyword(part) && isInCategory(part.path ?? part.text) ? undefined : part,
      ),
    );
  }
  return steps;
}

/** An edit's steps before `add`, and those after it. */
export function splitAtAdd<Edit extends CaptionEdit>(edit: Edit) {
  const {
    add: _,
    canonical,
    imply,
    removeCategories,
    front,
    move,
    sortAfter,
    sortBy,
    lists,
    ...before
  } = edit;
  const { remove, removeMatching } = edit.barred ?? edit;
  const barred = canonical || imply ? { remove, removeMatching } : undefined;
  return [
    before,
    { canonical, imply, removeCategories, front, move, sortAfter, sortBy, lists, barred },
  ] as const;
}

function compile(edit: CaptionEdit): EditStep[] {
  const { set, remove, removeMatching, rename, replace, add, front, move, sortAfter, sortBy, lists } = edit;
  const { keywords, sentences } = set ?? {};
  withinLimits({ keywords: [...(keywords ?? []), ...(add ?? [])], sentences: sentences ?? [] });
  for (const { to } of [...(rename ?? []), ...(replace ? [replace] : [])]) checkKeywords([to]);
  checkKeywords(front ?? []);
  const steps: EditStep[] = [];
  if (keywords) {
    const names = keywords.filter((keyword) => keyword.trim()).map(nameOf);
    steps.push((sequence) => withKeywordsSet(sequence, names));
  }
  if (sentences) steps.push((sequence) => withSentencesSet(sequence, sentences));
  if (remove?.length) {
    const terms = new Set(remove.map(termOf));
    steps.push(removing((keyword) => terms.has(termOf(keyword))));
  }
  if (removeMatching?.length) {
    for (const pattern of removeMatching) checkPattern(pattern);
    // Only a pattern that is a path looks at paths: `p*` is not meant for everything under `People`.
    const ofPaths = termMatcher(removeMatching.filter((pattern) => pattern.includes('|')));
    steps.push(removing(termMatcher(removeMatching), ofPaths));
  }
  if (rename?.length) steps.push(renaming(rename));
  if (replace) steps.push(replacing(replace));
  if (edit.spaces) steps.push(spacing);
  if (edit.dropRepeats) steps.push((sequence) => withoutRepeats(sequence));
  if (add?.length) steps.push(adding(add.map(nameOf), front?.map(termOf) ?? []));
  steps.push(...applyingLists(edit));
  if (front?.length) {
    const terms = [...new Set(front.map(termOf))];
    steps.push((sequence) => toFront(sequence, terms));
  }
  if (move) steps.push((sequence) => movedTo(sequence, termOf(move.keyword), termOf(move.to)));
  if (sortAfter !== undefined && (!Number.isInteger(sortAfter) || sortAfter < 0))
    throw new Error('The number of leading keywords must be a whole number, 0 or more.');
  if (sortBy !== undefined && sortBy !== 'category')
    throw new Error(`Keywords cannot be sorted by "${sortBy}", only by "category".`);
  if (sortBy && lists) steps.push(sortingByCategory(lists.rules, sortAfter ?? 0, front?.map(termOf) ?? []));
  else if (sortAfter !== undefined) steps.push((sequence) => sortedAfter(sequence, sortAfter));
  return steps;
}

/** A batch gives one edit to many captions, so an edit must not change once it has been used. */
const compiled = new WeakMap<CaptionEdit, EditStep[]>();

function stepsOf(edit: CaptionEdit): EditStep[] {
  const steps = compiled.get(edit) ?? compile(edit);
  compiled.set(edit, steps);
  return steps;
}

/** Throws a plain message for an edit that no caption could take. */
export function checkEdit(edit: CaptionEdit): void {
  stepsOf(edit);
}

function fieldsOf({ parts }: Sequence): Revision {
  const revision: Revision = { keywords: [], sentences: [] };
  for (const { kind, text, from } of parts)
    if (kind !== 'mark') revision[`${kind}s`].push(from === undefined ? { text } : { text, from });
  return revision;
}

export function revise(old: Sequence, edits: CaptionEdit[]): Sequence {
  let sequence = old;
  for (const edit of edits) for (const step of stepsOf(edit)) sequence = step(sequence);
  const { keywords, sentences } = fieldsOf(sequence);
  withinLimits({ keywords: textsOf(keywords), sentences: textsOf(sentences) });
  return sequence;
}

export const reviseCaption = (caption: Caption, edits: CaptionEdit[]): Revision =>
  fieldsOf(revise(sequenceOfFields(caption), edits));

const isSame = (revised: Revised[], old: string[]) =>
  revised.length === old.length &&
  revised.every(({ text, from }, index) => from === index && text === old[index]);

export const differs = ({ keywords, sentences }: Revision, old: Caption) =>
  !isSame(keywords, old.keywords) || !isSame(sentences, old.sentences);

/** Whether the edits may change a caption: its fields or, where they look at that, its text. */
export function changes(caption: Caption, edits: CaptionEdit[]): boolean {
  if (differs(reviseCaption(caption, edits), caption)) return true;
  const isProse = caption.keywords.length === 0 && caption.sentences.length > 1;
  if (!(caption.written || isProse) || !edits.some(({ front, replace }) => front?.length || replace))
    return false;
  const old = readSequence(textOf(caption));
  return !isSameSequence(old, revise(old, edits));
}
