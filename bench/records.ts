import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { openRecords } from '../src/engine/records/index';
import { seededRandom, spread, TopK } from '../src/math/index';
import { rankedTally } from '../src/records/fields';
import { printTable } from './markdown';
import { meanOf } from './mean';

type Row = Record<string, string | number | undefined>;
type Fill = (row: number, field: string) => string | number | undefined;

/** The method's constants were chosen on the validation tables alone. */
const TABLES = {
  validation: ['cars.json', 'seattle-weather.csv', 'gapminder.json', 'barley.json', 'birdstrikes.csv'],
  test: [
    'penguins.json',
    'movies.json',
    'weather.csv',
    'countries.json',
    'political-contributions.json',
    'airports.csv',
    'flights-2k.json',
  ],
};
const MOST_ROWS = 3500;
const HIDDEN = 0.1;
/** As in scikit-learn's KNNImputer. */
const NEIGHBOURS = 5;

function readTable(name: string): Row[] {
  const text = readFileSync(`node_modules/vega-datasets/data/${name}`, 'utf8');
  const rows: Row[] = name.endsWith('.csv')
    ? Papa.parse<Row>(text, { header: true, skipEmptyLines: true }).data
    : JSON.parse(text);
  const filled = (row: Row) => Object.entries(row).filter(([, value]) => value !== null && value !== '');
  return spread(rows, MOST_ROWS).map((row) => Object.fromEntries(filled(row)));
}

function usual(values: Row[string][], isNumber: boolean) {
  return isNumber ? meanOf(values, Number) : [...rankedTally(values).keys()][0];
}

/** The mean or mode of the nearest rows that have the field, by standardised numbers and unequal categories. */
function nearestNeighbours(rows: Row[], fields: Map<string, boolean>): Fill {
  const columns = [...fields].map(([field, isNumber]) => {
    const values = rows.flatMap((row) => row[field] ?? []);
    const mean = meanOf(values, Number);
    const deviation = Math.sqrt(meanOf(values, (value) => (Number(value) - mean) ** 2)) || 1;
    const codes = new Map(values.map((value, code) => [value, code]));
    const place = (value: string | number) =>
      isNumber ? Number(value) / deviation : (codes.get(value) ?? 0);
    return {
      isNumber,
      places: Float64Array.from(rows, ({ [field]: value }) =>
        value === undefined ? Number.NaN : place(value),
      ),
    };
  });
  const distance = (a: number, b: number) => {
    let [sum, shared] = [0, 0];
    for (const { isNumber, places } of columns) {
      const gap = places[a] - places[b];
      if (Number.isNaN(gap)) continue;
      sum += isNumber ? gap * gap : 2 * Number(gap !== 0);
      shared++;
    }
    return shared > 0 ? sum / shared : Number.MAX_VALUE;
  };
  return (row, field) => {
    const best = new TopK(NEIGHBOURS);
    for (const [other, { [field]: value }] of rows.entries())
      if (value !== undefined) best.offer(other, -distance(row, other));
    return usual(
      Array.from(best.take().ids, (other) => rows[other][field]),
      fields.get(field) === true,
    );
  };
}

async function trial(name: string) {
  const whole = readTable(name);
  const random = seededRandom();
  const rows = whole.map((row) => Object.fromEntries(Object.entries(row).filter(() => random() >= HIDDEN)));
  const records = await openRecords(rows);
  const scored = records.summary().fields.filter(({ kind }) => kind === 'number' || kind === 'category');
  const fields = new Map(scored.map(({ name, kind }) => [name, kind === 'number']));
  const byColumn = new Map(
    [...fields].map(([field, isNumber]) => [
      field,
      usual(
        rows.flatMap((row) => row[field] ?? []),
        isNumber,
      ),
    ]),
  );
  const fills: Fill[] = [
    (_, field) => byColumn.get(field),
    nearestNeighbours(rows, fields),
    (row, field) => records.suggest(`${row + 1}`, field, { top: 1 })[0]?.term,
  ];
  const columns = [...fields].flatMap(([field, isNumber]) => {
    const hidden = [...rows.keys()].filter(
      (row) => rows[row][field] === undefined && whole[row][field] !== undefined,
    );
    const isKnown = (row: number) => !Number.isNaN(Number(whole[row][field]));
    const scores = fills.map((fill) =>
      isNumber
        ? Math.sqrt(
            meanOf(
              hidden.filter(isKnown),
              (row) => (Number(fill(row, field)) - Number(whole[row][field])) ** 2,
            ),
          )
        : meanOf(hidden, (row) => Number(String(fill(row, field)) === String(whole[row][field]))),
    );
    if (hidden.length === 0 || (isNumber && !(scores[0] > 0))) return [];
    return { isNumber, scores: isNumber ? scores.map((error) => error / scores[0]) : scores };
  });
  return { name, rows: rows.length, columns };
}

/** Hides a tenth of the cells of real tables, and fills them in three ways. */
export async function records({ split }: { split: keyof typeof TABLES }): Promise<void> {
  const trials: Awaited<ReturnType<typeof trial>>[] = [];
  for (const name of TABLES[split]) trials.push(await trial(name));
  const all = {
    name: 'All columns',
    rows: trials.reduce((sum, { rows }) => sum + rows, 0),
    columns: trials.flatMap(({ columns }) => columns),
  };
  for (const isNumber of [false, true]) {
    const lines = [...trials, all]
      .map((each) => ({ ...each, columns: each.columns.filter((column) => column.isNumber === isNumber) }))
      .filter(({ columns }) => columns.length > 0);
    printTable(
      isNumber ? "Numbers: root mean square error as a share of the mean's" : 'Categories: share right',
      [
        { heading: 'Table', cell: ({ name }) => name },
        { heading: 'Rows', cell: ({ rows }) => rows, align: 'right' },
        { heading: 'Columns', cell: ({ columns }) => columns.length, align: 'right' },
        ...[isNumber ? 'Mean' : 'Mode', `${NEIGHBOURS} nearest`, 'Ours'].map((heading, method) => ({
          heading,
          cell: ({ columns }: typeof all) => meanOf(columns, ({ scores }) => scores[method]).toFixed(3),
        })),
      ],
      lines,
    );
  }
}
