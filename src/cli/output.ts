import { once } from 'node:events';
import { printable } from './printable';
import { type Column, table } from './table';

async function printLine(line: string): Promise<void> {
  if (!process.stdout.write(`${line}\n`)) await once(process.stdout, 'drain');
}

export async function printLines(lines: string[]): Promise<void> {
  for (const line of lines) await printLine(line);
}

export function printJson(row: unknown): Promise<void> {
  return printLine(printable(JSON.stringify(row)));
}

/** Prints JSON Lines as the rows come, or a table once they all have. No rows print nothing. */
export async function printRows<Row>(
  rows: Iterable<Row> | AsyncIterable<Row>,
  { json }: { json?: boolean },
  columns: Column<Row>[],
): Promise<void> {
  const forTable: Row[] = [];
  for await (const row of rows) {
    if (json) await printJson(row);
    else forTable.push(row);
  }
  if (forTable.length > 0) await printLines(table(columns, forTable));
}
