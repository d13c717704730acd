import { align } from './align';
import type { Caption } from './caption';
import { type Entry, renamed, withNames, withoutRepeats } from './entries';
import type { CaptionEdit } from './format';
import { checkKeywords, checkPattern, withinLimits } from './limits';
import { type Hold, type HoldOf, sortedAfter, toFront } from './order';
import { termMatcher } from './patterns';
import { replacer } from './replace';
import { termOf, withinWeight, withSpaces } from './term';

/** For a hierarchical keyword, `text` is the leaf, or a whole path if the edit gave it another. */
export interface Revised {
  text: string;
  /** The index in the old list. Absent if it is new. */
  from?: number;
}

export interface Revision {
  keywords: Revised[];
  sentences: Revised[];
}

interface Work {
  keywords: Entry[];
  sentences: Revised[];
  holds: Hold[] | undefined;
}

type Step = (work: Work) => void;

function nameOf(keyword: string): string {
  if (keyword.trim() === '') throw new Error('A keyword cannot be empty.');
  if (/[\r\n]/.test(keyword.trim())) throw new Error('A keyword cannot hold a line break.');
  return keyword.trim();
}

const onKeywords =
  (change: (keywords: Entry[], holdOf: HoldOf) => Entry[]): Step =>
  (work) => {
    work.keywords = change(work.keywords, ({ from }) => (from === undefined ? from : work.holds?.[from]));
  };

export const textsOf = (list: Revised[]) => list.map(({ text }) => text);
const filled = (texts: string[]) => texts.map((text) => text.trim()).filter(Boolean);

function settingKeywords(names: string[]): Step {
  return onKeywords((keywords) => {
    const aligned = align(textsOf(keywords), names, termOf);
    const isOther = ({ text, from }: Revised) =>
      from === undefined || termOf(text) !== termOf(keywords[from].text);
    // One changed leaf is a correction. Among many, a new keyword must not inherit the parents of an old one.
    const corrects = aligned.length === keywords.length && aligned.filter(isOther).length === 1;
    return aligned.map((each) =>
      each.from === undefined || (keywords[each.from].path && isOther(each) && !corrects)
        ? { text: each.text }
        : renamed(keywords[each.from], each.text),
    );
  });
}

/** Sentences that change order take each other's places. */
function settingSentences(texts: string[]): Step {
  return (work) => {
    const { sentences } = work;
    const aligned = align(textsOf(sentences), texts);
    const places = aligned.flatMap(({ from }) => from ?? []).sort((a, b) => a - b);
    let next = 0;
    work.sentences = aligned.map(({ text, from }) =>
      from === undefined ? { text } : { ...sentences[places[next++]], text },
    );
  };
}

function removing(matches: (keyword: string) => boolean, matchesPath = matches): Step {
  return onKeywords((keywords) =>
    keywords.filter(({ text, path }) => !matches(text) && !(path && matchesPath(path))),
  );
}

function renaming(pairs: NonNullable<CaptionEdit['rename']>): Step {
  const names = new Map(
    pairs
      .filter(({ from, to }) => from.trim() !== nameOf(to))
      .map(({ from, to }) => [termOf(from), to.trim()]),
  );
  return onKeywords((keywords) =>
    withNames(keywords, ({ text, path }) => {
      const name = (path && names.get(termOf(path))) || names.get(termOf(text));
      return name ? withinWeight(text, () => name) : text;
    }),
  );
}

function replacing(replacement: NonNullable<CaptionEdit['replace']>): Step {
  const replace = replacer(replacement);
  return (work) => {
    const { keywords, sentences } = work;
    const texts = replace([...keywords, ...sentences].map(({ text }) => text));
    // What is left of `(a:1.2)` without its `a` is no keyword.
    work.keywords = withNames(keywords, (_, index) =>
      (texts[index] ?? '').replace(/^\(\s*:\s?\d?\.\d+\)$/, ''),
    );
    work.sentences = sentences.flatMap((sentence, index) => {
      const text = texts[keywords.length + index] ?? '';
      return text === sentence.text ? sentence : text.trim() ? { ...sentence, text: text.trim() } : [];
    });
  };
}

function adding(names: string[]): Step {
  const wanted = new Map<string, string>();
  for (const name of names) if (!wanted.has(termOf(name))) wanted.set(termOf(name), name);
  return ({ keywords }) => {
    const missing = new Map(wanted);
    for (const { text, path } of keywords) {
      missing.delete(termOf(text));
      if (path !== undefined) missing.delete(termOf(path));
    }
    for (const text of missing.values()) keywords.push({ text });
  };
}

function compile(edit: CaptionEdit): Step[] {
  const { set, remove, removeMatching, rename, replace, add, front, sortAfter } = edit;
  withinLimits({ keywords: [...(set?.keywords ?? []), ...(add ?? [])], sentences: set?.sentences ?? [] });
  for (const { to } of [...(rename ?? []), ...(replace ? [replace] : [])]) checkKeywords([to]);
  checkKeywords(front ?? []);
  const steps: Step[] = [];
  if (set?.keywords) steps.push(settingKeywords(filled(set.keywords).map(nameOf)));
  if (set?.sentences) steps.push(settingSentences(filled(set.sentences)));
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
  if (edit.spaces)
    steps.push(onKeywords((all) => all.map((entry) => renamed(entry, withSpaces(entry.text)))));
  if (edit.dropRepeats) steps.push(onKeywords((keywords) => withoutRepeats(keywords)));
  if (add?.length) steps.push(adding(add.map(nameOf)));
  if (front?.length) {
    const terms = front.map(termOf);
    steps.push(onKeywords((keywords, holdOf) => toFront(keywords, terms, holdOf)));
  }
  if (sortAfter !== undefined) {
    if (!Number.isInteger(sortAfter) || sortAfter < 0) {
      throw new Error('The number of leading keywords must be a whole number, 0 or more.');
    }
    steps.push(onKeywords((keywords, holdOf) => sortedAfter(keywords, sortAfter, holdOf)));
  }
  return steps;
}

/** A batch gives one edit to many captions, so an edit must not change once it has been used. */
const compiled = new WeakMap<CaptionEdit, Step[]>();

function stepsOf(edit: CaptionEdit): Step[] {
  let steps = compiled.get(edit);
  if (!steps) {
    steps = compile(edit);
    compiled.set(edit, steps);
  }
  return steps;
}

/** Throws a plain message for an edit that no caption could take. */
export function checkEdit(edit: CaptionEdit): void {
  stepsOf(edit);
}

/** What a caption holds after some edits, in any format. `holds` has an entry for each keyword. */
export function reviseCaption(caption: Caption, edits: CaptionEdit[], holds?: Hold[]): Revision {
  const work: Work = {
    keywords: caption.keywords.map((text, from) => {
      const path = caption.paths?.[from];
      return path ? { text, from, path } : { text, from };
    }),
    sentences: caption.sentences.map((text, from) => ({ text, from })),
    holds,
  };
  for (const edit of edits) for (const step of stepsOf(edit)) step(work);
  const keywords = caption.paths ? work.keywords.map(({ path: _, ...revised }) => revised) : work.keywords;
  withinLimits({ keywords: textsOf(keywords), sentences: textsOf(work.sentences) });
  return { keywords, sentences: work.sentences };
}

const isSame = (revised: Revised[], old: string[]) =>
  revised.length === old.length &&
  revised.every(({ text, from }, index) => from === index && text === old[index]);

export const differs = ({ keywords, sentences }: Revision, old: Caption) =>
  !isSame(keywords, old.keywords) || !isSame(sentences, old.sentences);

/** Whether the edits would change a caption. */
export function changes(caption: Caption, edits: CaptionEdit[]): boolean {
  return differs(reviseCaption(caption, edits), caption);
}
