import type { Node } from '../graph/index';
import type { Records } from '../protocol/records';
import { goesWith } from '../suggest/across';
import { numberOf } from './cells';
import { filledRows, isNumeric, type NumericField, type RecordField, type TermField } from './fields';
import { among, type RecordGraph, type RecordSet } from './record-set';

const RANGES = 8;

/** A number field as a category: about equally filled ranges, each named by its median. */
function inRanges(field: NumericField): TermField & { termFor(value: number): string | undefined } {
  const sorted = Float64Array.from(filledRows(field), (row) => field.values[row]?.[0] ?? 0).sort();
  const at = (share: number) => sorted[Math.floor(share * sorted.length)];
  const starts = [...new Set(Array.from({ length: RANGES }, (_, i) => at(i / RANGES)))];
  const medians = starts.map((start, i) => {
    const members = sorted.filter((value) => value >= start && !(value >= starts[i + 1]));
    return members[members.length >> 1]?.toString();
  });
  const rangeOf = (value: number) => starts.findLastIndex((start) => start <= value);
  const termFor = (value: number) => (Number.isNaN(value) ? undefined : medians[Math.max(0, rangeOf(value))]);
  const values = field.values.map((vector) => vector && [termFor(vector[0]) ?? '']);
  return { name: field.name, kind: 'category', values, termFor };
}

/** Terms, and what goes with them. A number field joins the graph, as ranges, when it is first asked about. */
export function termQueries(records: RecordSet): Pick<Records, 'terms' | 'related'> {
  const ranged = new Map<RecordField, ReturnType<typeof inRanges>>();

  function fieldsFor(name: string | undefined): RecordField[] {
    if (name === undefined) return records.termFields;
    const field = records.field(name);
    if (field.kind === 'vector') throw new Error(`"${field.name}" holds vectors, which are no terms.`);
    if (isNumeric(field) && !ranged.has(field)) {
      const ranges = inRanges(field);
      ranged.set(field, ranges);
      for (const [row, id] of records.ids.entries())
        records.links.graph.set(id, { [field.name]: ranges.values[row] });
    }
    return [field];
  }

  function tokenOf(graph: RecordGraph, field: RecordField, typed: string): Node | undefined {
    const named = (term = typed) => graph.tokenNode(field.name, term);
    if (isNumeric(field)) return named(ranged.get(field)?.termFor(numberOf(typed)));
    if (field.kind === 'text') return named(typed.trim().toLowerCase().normalize());
    const labels = () => Array.from(graph.tokens(field.name), (token) => graph.label(token));
    return named() ?? named(among(labels(), typed));
  }

  const shown = (token: Node, attribute: string) => {
    const { graph } = records.links;
    return { term: graph.label(token), count: graph.count(token), attribute };
  };
  const isContent = (field: RecordField, term: string) => isNumeric(field) || !field.stopWords?.has(term);

  return {
    terms: (attribute) =>
      fieldsFor(attribute)
        .flatMap((field) =>
          Array.from(records.links.graph.tokens(field.name), (token) => shown(token, field.name)).filter(
            ({ term }) => isContent(field, term),
          ),
        )
        .sort((a, b) => b.count - a.count),

    related(term, { from, to, top = 10 } = {}) {
      const { graph } = records.links;
      const targets = fieldsFor(to);
      const [source] = fieldsFor(from)
        .flatMap((field) => {
          const token = tokenOf(graph, field, term);
          return token === undefined ? [] : { field, token };
        })
        .sort((a, b) => graph.count(b.token) - graph.count(a.token));
      if (!source)
        throw new Error(`No record has the term "${term}"${from === undefined ? '' : ` in "${from}"`}.`);
      return targets
        .flatMap((field) => {
          // A record has one category, so its other values never go with one, unless they are asked for.
          if (to === undefined && field === source.field && field.kind === 'category') return [];
          const areLanguages =
            field !== source.field && field.kind === 'text' && source.field.kind === 'text';
          return goesWith(graph, [source.token], field.name, {
            top,
            spelling: areLanguages ? (token) => graph.label(token) : undefined,
            accept: (token) => areLanguages || isContent(field, graph.label(token)),
          }).map(({ node, score }) => ({ ...shown(node, field.name), score }));
        })
        .sort((a, b) => b.score - a.score)
        .slice(0, top);
    },
  };
}
