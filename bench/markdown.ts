import { type OutputColumn, table } from '../src/cli/output';

/** Prints a titled Markdown table, padded so that it also reads well on a terminal. */
export function printTable<Row>(title: string, columns: OutputColumn<Row>[], rows: Row[]): void {
  const padded = columns.map((column) => {
    const texts = table([column], rows);
    const width = Math.max(3, ...texts.map((text) => text.length));
    const [heading, ...cells] = texts.map((text) =>
      column.align ? text.padStart(width) : text.padEnd(width),
    );
    return [heading, (column.align ? ':' : '').padStart(width, '-'), ...cells];
  });
  const lines = padded[0].map((_, line) => `| ${padded.map((texts) => texts[line]).join(' | ')} |`);
  console.log(`${title}\n\n${lines.join('\n')}\n`);
}
