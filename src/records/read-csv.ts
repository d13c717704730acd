import { isFilled, readGrid } from '../captions/tables/csv/grid';
import { RecordTable } from './table';

const TOTAL = /^\s*(?:grand )?totals?:?\s*$/i;

function namesOf(header: string[]): string[] {
  const names = new Set<string>();
  header.forEach((cell, index) => {
    const name = cell.trim() || `column ${index + 1}`;
    let unique = name;
    for (let copy = 2; names.has(unique); copy++) unique = `${name} ${copy}`;
    names.add(unique);
  });
  return [...names];
}

/** The first row names the fields. */
export function readCsv(saved: string): RecordTable {
  const { rows: grid, delimiter } = readGrid(saved);
  const [header = [], ...rows] = grid;
  const hasTotal = rows.filter(([first]) => TOTAL.test(first)).length === 1;
  const table = new RecordTable(delimiter === ';');
  const names = namesOf(header);
  const width = header.findLastIndex(isFilled) + 1;
  for (const name of names.slice(0, width)) table.column(name);
  for (const row of rows) {
    const mismatch = `has ${row.length} of the header's ${width} cells`;
    if (row.slice(names.length).some(isFilled))
      table.leaveOut(`it has ${row.length} cells, and the header ${names.length}.`);
    else if (hasTotal && row === rows.at(-1) && TOTAL.test(row[0]))
      table.leaveOut('it is a total of the others.');
    else {
      const cells = row.flatMap((cell, index) => (isFilled(cell) ? [[names[index], cell] as const] : []));
      table.add(cells, row.length < width ? `${mismatch}. The rest count as missing.` : undefined);
    }
  }
  return table;
}
