/** `describe --write`: saves whole captions as one batch, also those of a run that was cut short. */

import { type BatchStep, batchOf, describeAll } from '../../engine/standalone';
import type { Engine } from '../../protocol/engine';
import { isSureEnough, SURE_ENOUGH_TO_WRITE, type WritingWishes } from '../../protocol/sentences';
import { counted, expectedWrong, messageOf } from '../../protocol/wording';
import { type BatchOptions, confirm, runBatch, sumUp } from '../batch';
import { withCaptions } from '../collection';
import { printDescriptions, ReasonTeller, withProgress } from '../descriptions';
import type { FolderOptions } from '../options';
import { tell, tellProblems, tellRefusals } from '../output';

export type WritingFlags = FolderOptions &
  BatchOptions &
  WritingWishes & { minConfidence?: number; replace?: boolean };

/** What a shell gives a program that Ctrl+C has ended. */
const INTERRUPTED = 130;
const GO_ON = 'Run the command again to do the rest.';

/** Ctrl+C also ends the engine's processes, so the finished steps are carried out to where it has been closed. */
export class Interruption extends Error {
  constructor(
    readonly steps: BatchStep[],
    readonly total: number,
  ) {
    super('Interrupted.');
  }
}

export async function writeDescriptions(
  engine: Engine,
  files: string[],
  named: Set<string>,
  options: WritingFlags,
): Promise<void> {
  const { length, instruction, minConfidence, dryRun } = options;
  const interrupt = new AbortController();
  const abort = () => interrupt.abort();
  const all = describeAll(engine, files, {
    length,
    instruction,
    save: { minConfidence, named, replaces: options.replace },
    signal: interrupt.signal,
  });
  const steps: BatchStep[] = [];
  const reasons = new ReasonTeller();
  let fault: string | undefined;
  process.once('SIGINT', abort);
  try {
    for await (const step of withProgress(all, files.length)) {
      steps.push(step);
      const { file, proposals, remark, failure, refusal } = step;
      const message = failure ?? refusal;
      if (message) (dryRun && !failure ? tellProblems : tellRefusals)([{ file, path: file, message }]);
      else if (remark && proposals.length === 0) reasons.tell(file, remark);
    }
  } catch (error) {
    if (interrupt.signal.aborted) throw new Interruption(steps, files.length);
    fault = messageOf(error);
  } finally {
    process.off('SIGINT', abort);
  }
  reasons.sumUp();
  await save(engine, steps, options);
  if (fault === undefined) return;
  throw new Error(
    steps.length > 0 ? `${fault} ${steps.length} of ${files.length} were done. ${GO_ON}` : fault,
  );
}

/** On a terminal, offers to save what is finished. A script's Ctrl+C writes nothing. */
export async function afterInterruption(
  { steps, total }: Interruption,
  folder: string,
  options: WritingFlags,
): Promise<void> {
  const { edits } = batchOf(steps);
  tell(`Stopped after ${steps.length} of ${total}.`);
  const question = `Save the ${counted(edits.length, 'finished caption')}?`;
  if (edits.length > 0 && !options.dryRun && (await confirm(question))) {
    await withCaptions(folder, options, (engine) => save(engine, steps, options));
    tell(GO_ON);
  } else tell(`Nothing was written, and what is finished is kept in the cache. ${GO_ON}`);
  process.exitCode = INTERRUPTED;
}

async function save(engine: Engine, steps: BatchStep[], options: WritingFlags): Promise<void> {
  const { minConfidence = SURE_ENOUGH_TO_WRITE } = options;
  const result = await runBatch(engine, batchOf(steps), options);
  const saved = new Set(result.changed.map(({ file }) => file));
  const written = steps.filter(({ file }) => saved.has(file));
  await printDescriptions(engine, written, [...saved], options);
  sumUp(result, options);
  const captions = written.map(({ proposals }) => proposals[0]);
  if (captions.length > 0) tell(expectedWrong(captions, 'caption'));

  const proposed = steps.filter(({ proposals }) => proposals.length > 0);
  const unsure = proposed.filter(({ proposals }) => !isSureEnough(proposals[0], minConfidence)).length;
  if (unsure > 0) {
    tell(
      `${unsure} of ${steps.length} had no caption with a confidence of ${minConfidence} or more. A lower --min-confidence takes them from the cache.`,
    );
  }
  const refused = new Set(result.refused.map(({ file }) => file));
  const others = proposed.filter(({ file, refusal }) => !saved.has(file) && !refused.has(file) && !refusal);
  if (others.length > unsure) tell(`${counted(others.length - unsure, 'item')} had that caption already.`);
}
