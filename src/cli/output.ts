import { once } from 'node:events';
import { printable } from './printable';
import { type OutputColumn, table } from './table';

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
