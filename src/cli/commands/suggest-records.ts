import type { Records, ValueSuggestion } from '../../protocol/records';
import { tell } from '../messages';
import { printRows } from '../output';

interface ValueOptions {
  json?: boolean;
  top: number;
  minConfidence?: number;
  attribute?: string;
}

export const withChance = ({ term, confidence, error }: ValueSuggestion) =>
  error === undefined ? `${term} (${Math.round(100 * confidence)}%)` : `${term} ± ${error}`;

/** The one field that has gaps. */
function onlyChoice(records: Records): string {
  const { fields, items } = records.summary();
  const gappy = fields.filter((field) => field.items < items);
  if (gappy.length === 1) return gappy[0].name;
  const choices = (gappy.length > 0 ? gappy : fields).map(({ name }) => name).join(', ');
  throw new Error(`Name the field to fill in with --attribute: ${choices || 'there is none'}.`);
}

export async function suggestValues(records: Records, ids: string[], options: ValueOptions): Promise<void> {
  const { top, minConfidence = 0, attribute = onlyChoice(records) } = options;
  const rows = (ids.length > 0 ? ids : records.lacking(attribute)).map((file) => ({
    file,
    keywords: records
      .suggest(file, attribute, { top })
      .filter(({ confidence }) => confidence >= minConfidence),
  }));
  await printRows(rows, options, [
    { heading: 'Record', cell: (row) => row.file },
    { heading: attribute, cell: (row) => row.keywords.map(withChance).join(', ') },
  ]);
  if (rows.length === 0) tell(`Every record has "${attribute}". Name one to get a second opinion.`);
  else if (records.lacking(attribute).length === records.summary().items)
    tell(`No record has "${attribute}", so there is nothing to learn it from.`);
}
