/** What the command line prints: results on standard output, messages and progress on standard error. */

import { once } from 'node:events';
import { Presets, SingleBar } from 'cli-progress';
import stringWidth from 'string-width';
import type { Problem, Status } from '../protocol/engine';

/** Control characters, line and paragraph separators, and the overrides that reorder a line. */
const TERMINAL_CONTROLS = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;

/** Escapes what a terminal would obey instead of show. The escapes are JSON's, so JSON keeps its meaning. */
export function printable(text: string): string {
  return text.replace(
    TERMINAL_CONTROLS,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export interface OutputColumn<Row> {
  heading: string;
  cell(row: Row): string | number;
  align?: 'right';
}

/** The lines of a table, with columns aligned by their width on a terminal. */
export function table<Row>(columns: OutputColumn<Row>[], rows: Row[]): string[] {
  const padded = columns.map(({ heading, cell, align }, place) => {
    const texts = [heading, ...rows.map((row) => printable(String(cell(row))))];
    // Measuring is slow beyond ASCII, and nothing follows the last column.
    if (!align && place === columns.length - 1) return texts;
    const widths = texts.map((text) => stringWidth(text));
    const widest = widths.reduce((a, b) => Math.max(a, b));
    return texts.map((text, line) => {
      const gap = ' '.repeat(widest - widths[line]);
      return align === 'right' ? gap + text : text + gap;
    });
  });
  return padded[0].map((_, line) =>
    padded
      .map((texts) => texts[line])
      .join('  ')
      .trimEnd(),
  );
}

export function tell(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}

/** A file at fault comes up once for each item in it, and again when an edit is refused for it. */
const warned = new Set<string>();

export function warnOnce(messages: string[] = [], clearBar?: () => void): void {
  for (const message of messages) {
    if (warned.has(message)) continue;
    warned.add(message);
    clearBar?.();
    tell(`warning: ${message}`);
  }
}

export function tellProblems(problems: Problem[]): void {
  warnOnce(problems.map(({ path, message }) => `${path}: ${message}`));
}

/** The rest of the batch was done, but a script must not take a part for the whole. */
export function tellRefusals(refused: Problem[]): void {
  tellProblems(refused);
  if (refused.length > 0) process.exitCode = 1;
}

export function tellAboutXmp(): void {
  tell(
    'note: Lightroom ignores the XMP sidecars of JPEG files. To embed their keywords, run ' +
      '"captionwalk export <folder> --format exiftool --out <folder>/keywords.args", then "exiftool -@ keywords.args" in that folder.',
  );
  tell(
    'note: darktable overwrites outside changes to XMP sidecars, unless ' +
      '"look for updated XMP files on startup" is on in its preferences, under storage.',
  );
}

/** A caption as it is written, on one line, for people. */
export const captionLine = ({ text = '' }: { text?: string }) => text.replace(/\r\n|\r|\n/g, ' ↵ ');

const LINES_A_WRITE = 500;

async function printLine(line: string): Promise<void> {
  if (!process.stdout.write(`${line}\n`)) await once(process.stdout, 'drain');
}

export async function printLines(lines: string[]): Promise<void> {
  for (let start = 0; start < lines.length; start += LINES_A_WRITE) {
    await printLine(lines.slice(start, start + LINES_A_WRITE).join('\n'));
  }
}

export function printJson(rows: unknown[]): Promise<void> {
  return printLines(rows.map((row) => printable(JSON.stringify(row))));
}

/** Prints JSON Lines as the rows come, or a table once they all have. No rows print nothing. */
export async function printRows<Row>(
  rows: Row[] | AsyncIterable<Row>,
  { json }: { json?: boolean },
  columns: OutputColumn<Row>[],
): Promise<void> {
  if (json && Array.isArray(rows)) return printJson(rows);
  const forTable: Row[] = [];
  for await (const row of rows) {
    if (json) await printJson([row]);
    else forTable.push(row);
  }
  if (forTable.length > 0) await printLines(table(columns, forTable));
}

/** A bar on standard error. It draws only on a terminal. */
export function terminalBar(format: string): SingleBar {
  // With `linewrap` the terminal's modes are left alone, so Ctrl+C has nothing to restore.
  return new SingleBar(
    { format, barsize: 24, clearOnComplete: true, linewrap: true },
    Presets.shades_classic,
  );
}

/** Shows items being indexed, linked and given meanings, and the graph being tuned. */
export function progressBar(): { show(status: Status): void; clear(): void } {
  const bar = terminalBar('{phase} {bar} {count}{duration_formatted}');
  return {
    show(status) {
      const { phase, done, total } =
        status.meanings?.pending && status.phase === 'ready'
          ? { ...status.meanings, phase: 'meanings' }
          : status;
      const counting = total > 0 && ['indexing', 'linking', 'meanings'].includes(phase);
      if (!counting && phase !== 'tuning') return bar.stop();
      // Tuning has no count, and also runs where every item was in the cache.
      const [value, end] = counting ? [done, total] : [1, 1];
      const payload = { phase, count: counting ? `${done}/${total}, ` : '' };
      if (!bar.isActive) bar.start(end, value, payload);
      bar.setTotal(end);
      bar.update(value, payload);
    },
    clear: () => bar.stop(),
  };
}
