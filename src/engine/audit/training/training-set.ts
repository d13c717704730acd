/** A folder as a trainer reads it. */

import { posix } from 'node:path';
import { isCaptioned, textOf } from '../../../captions/caption';
import type { Entry } from '../../../captions/entry';
import { groupBy } from '../../../captions/grouping';
import { ENDS_IN_STOP } from '../../../captions/text/grammar';
import { sentenceWords } from '../../../captions/text/sentence-terms';
import { LINE_END } from '../../../captions/text/style';
import type { ReadOptions } from '../../../scan/files';
import { parentOf } from '../../../scan/folder-tree';
import {
  readAsTrainer,
  type TrainingFault,
  trainersFile,
  usualExtension,
} from '../../../scan/training-files';
import { cutIn } from './cut-off';
import { tokensIn } from './wording-faults';

/** So many captions show a habit. */
const FEWEST_FOR_HABIT = 5;
const RARE = 0.1;
const SHORTEST_ALTERNATIVE = 3;

export interface TrainingCaption {
  entry: Entry;
  /** Its text file, or its Hugging Face table. */
  path?: string;
  isRow?: true;
  /** '' where the trainer gets none. */
  text: string;
  fault?: TrainingFault;
}

/** What is a fault in a few captions is a habit in a whole directory. */
export interface CaptionHabits {
  /** Each line is a caption, for the trainer to pick from. */
  hasAlternatives: boolean;
  omitsLastStop: boolean;
}

/** One directory, which is what kohya calls a subset. */
export interface TrainingSubset extends CaptionHabits {
  directory: string;
  captions: TrainingCaption[];
}

export interface TrainerView {
  extension: string;
  /** The table, if Hugging Face's is all that the set has. */
  table?: string;
  subsets: TrainingSubset[];
}

export const linesOf = (text: string) => text.trim().split(LINE_END);

export function areAlternatives(text: string): boolean {
  const lines = linesOf(text);
  const isWhole = (line: string) => sentenceWords(line).length >= SHORTEST_ALTERNATIVE && !/,\s*$/.test(line);
  return (
    lines.length > 1 &&
    lines.every((line) => line.trim() !== '') &&
    2 * lines.filter(isWhole).length > lines.length
  );
}

/** Of the longest text that the trainer would be given. */
export const lengthOf = ({ text }: TrainingCaption, { hasAlternatives }: CaptionHabits) =>
  Math.max(...(hasAlternatives ? linesOf(text) : [text]).map(tokensIn));

function habitsOf(texts: string[]): CaptionHabits {
  const alternatives = texts.filter(areAlternatives).length;
  const cuts = texts.flatMap((text) => cutIn(text) ?? []);
  const stopped = texts.filter((text) => ENDS_IN_STOP.test(text.trimEnd())).length;
  const signs = stopped + cuts.filter(({ isPlain }) => isPlain).length;
  return {
    hasAlternatives: alternatives >= FEWEST_FOR_HABIT && 2 * alternatives > texts.length,
    omitsLastStop: cuts.length >= FEWEST_FOR_HABIT && signs < RARE * cuts.length,
  };
}

const rowOf = ({ origins }: Entry) =>
  origins.find(
    ({ kind, path }) => kind === 'table' && /^metadata\.(?:jsonl|csv)$/.test(posix.basename(path)),
  );

export function captionFor(entry: Entry, extension: string, options: ReadOptions): TrainingCaption {
  const path = trainersFile(entry, extension);
  return path ? { entry, path, ...readAsTrainer(path, options) } : { entry, text: '' };
}

export function readTrainingSet(entries: Entry[], options: ReadOptions): TrainerView {
  const usual = usualExtension(entries);
  const extension = usual ?? '.txt';
  const table = usual ? undefined : entries.map(rowOf).find(Boolean)?.path;
  const captions = entries.map((entry): TrainingCaption => {
    const row = table && rowOf(entry);
    return row && isCaptioned(row.caption)
      ? { entry, path: row.path, isRow: true, text: textOf(row.caption) }
      : captionFor(entry, extension, options);
  });
  const subsets = [...groupBy(captions, ({ entry }) => parentOf(entry.file))].map(([directory, own]) => ({
    directory,
    captions: own,
    ...habitsOf(own.flatMap(({ text }) => text || [])),
  }));
  return { extension, table, subsets };
}
