import { sum } from '../math/index';
import type { Records, RecordsOptions } from '../protocol/records';
import { auditRecords } from './audit';
import type { Facet } from './facets';
import { facetsOf } from './facets';
import { filledRows, isNumeric, type RecordField } from './fields';
import { Predictor } from './predictor';
import { RecordSet } from './record-set';
import { termQueries } from './related';
import { numberSuggester, type Suggester, termSuggester } from './suggestions';
import type { RecordTable } from './table';

export { readCsv, readJson, readObjects } from './table';

/** A table as a collection. `path` is what its problems name as the file at fault. */
export function recordsOf(table: RecordTable, path: string, options: RecordsOptions): Records {
  const records = new RecordSet(table, options);
  const { ids, fields, termFields } = records;
  let facets: Facet[] | undefined;
  const allFacets = () => {
    facets ??= fields.flatMap(facetsOf);
    return facets;
  };
  const suggesters = new Map<RecordField, Suggester>();

  function suggesterFor(field: RecordField): Suggester {
    const predictor = new Predictor(records, allFacets(), field);
    const suggester = isNumeric(field)
      ? numberSuggester(field, predictor)
      : termSuggester(records, field, predictor);
    suggesters.set(field, suggester);
    return suggester;
  }

  return {
    ...termQueries(records),
    summary: () => ({
      items: ids.length,
      captioned: ids.filter((_, row) => termFields.some(({ values }) => values[row])).length,
      terms: sum(termFields.map(({ values }) => new Set(values.flatMap((terms = []) => terms)).size)),
      fields: fields.map((field) => ({
        name: field.name,
        kind: field.kind,
        items: filledRows(field).length,
      })),
      problems: records.problems.map((problem) => ({ ...problem, path })),
    }),
    lacking(attribute) {
      const { values } = records.field(attribute);
      return ids.filter((_, row) => !values[row]);
    },
    suggest(id, attribute, { top = 5 } = {}) {
      const [row, field] = [records.row(id), records.field(attribute)];
      return (suggesters.get(field) ?? suggesterFor(field))(row, top);
    },
    audit: () => auditRecords(records, allFacets()),
  };
}
