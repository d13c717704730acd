/** Shows sentences as they are written: their lines, the progress, and why an item has none. */

import stringWidth from 'string-width';
import { type BatchStep, describeProgress } from '../engine/standalone';
import type { Engine } from '../protocol/engine';
import { counted, percent } from '../protocol/wording';
import type { DescriptionRow } from './commands/describe-figures';
import { printable, printJson, printLines, tell, terminalBar } from './output';

const KEYWORDS_INSTEAD = 5;
/** One long name must not push every caption off the screen. */
const WIDEST_NAME = 40;
const MOST_WITH_ONE_REASON = 5;

const nameOf = ({ file, image, line }: DescriptionRow) =>
  image === undefined ? file : `${file}${line === undefined ? '' : `:${line}`}: ${image}`;

/** Gives each step with the bar out of the way, so that its lines can be printed. */
export async function* withProgress(
  steps: AsyncIterable<BatchStep>,
  total: number,
): AsyncIterable<BatchStep> {
  const bar = terminalBar('describing {bar} {progress}');
  if (total > 0) bar.start(total, 0, { progress: `0/${total}` });
  try {
    for await (const step of steps) {
      bar.stop();
      yield step;
      bar.start(total, step.done, { progress: describeProgress(step, total) });
    }
  } finally {
    bar.stop();
  }
}

/** Says why items have no sentence. Past a few with the same reason, it only counts them. */
export class ReasonTeller {
  private readonly counts = new Map<string, number>();

  tell(name: string, reason: string): void {
    const count = (this.counts.get(reason) ?? 0) + 1;
    this.counts.set(reason, count);
    if (count <= MOST_WITH_ONE_REASON) tell(`${name}: ${reason}`);
  }

  sumUp(): void {
    for (const [reason, count] of this.counts)
      if (count > MOST_WITH_ONE_REASON)
        tell(`${counted(count - MOST_WITH_ONE_REASON, 'more item')}: ${reason}`);
  }
}

async function keywordsFor(engine: Engine, file: string): Promise<string[]> {
  const [{ keywords }] = await engine.items([file]);
  if (keywords.length > 0) return keywords;
  return (await engine.suggest(file, { top: KEYWORDS_INSTEAD })).map(({ term }) => term);
}

/**
 * Prints each row when it comes, so the table's width goes by the `files` that are known beforehand. There, an item
 * with no sentence shows its keywords, or else suggested ones.
 */
export async function printDescriptions(
  engine: Engine,
  rows: Iterable<DescriptionRow> | AsyncIterable<DescriptionRow>,
  files: string[],
  { json }: { json?: boolean },
): Promise<void> {
  const reasons = new ReasonTeller();
  const widthOf = (name: string) => stringWidth(printable(name));
  let width = Math.min(
    WIDEST_NAME,
    files.reduce((widest, file) => Math.max(widest, widthOf(file)), 'File'.length),
  );
  const line = (name: string, sure: string, text: string) =>
    printable(`${name}${' '.repeat(Math.max(0, width - widthOf(name)))}  ${sure.padStart(4)}  ${text}`);
  let hasHeading = false;

  async function printInTable(row: DescriptionRow): Promise<void> {
    const name = nameOf(row);
    if (row.image !== undefined) width = Math.max(width, Math.min(WIDEST_NAME, widthOf(name)));
    const lines = row.proposals.map(({ text, confidence }, at) =>
      line(at === 0 ? name : '', confidence === undefined ? '' : percent(confidence), text),
    );
    if (lines.length === 0) {
      const keywords = row.image === undefined ? await keywordsFor(engine, row.file) : [];
      lines.push(line(name, '', keywords.length > 0 ? `(keywords) ${keywords.join(', ')}` : '(none)'));
    }
    await printLines(hasHeading ? lines : [line('File', 'Sure', 'Suggested captions'), ...lines]);
    hasHeading = true;
  }

  for await (const row of rows) {
    const { file, image, proposals, reason } = row;
    const captions = proposals.map(({ text }) => text);
    const confidence = proposals.map((proposal) => proposal.confidence ?? null);
    await (json ? printJson([{ file, image, line: row.line, captions, confidence }]) : printInTable(row));
    if (reason && proposals.length === 0) reasons.tell(nameOf(row), reason);
  }
  reasons.sumUp();
}
