import { termOf } from '../captions/index';
import { MixedMediaGraph, type Node, type TokenAttribute } from '../graph/index';
import { FIELD_KINDS, type RecordsOptions } from '../protocol/records';
import { cellOf, type FieldValue } from './cells';
import { fieldOf, isNumeric, type RecordField, type TermField } from './fields';
import type { RecordTable } from './table';

export type RecordGraph = MixedMediaGraph<Record<string, TokenAttribute>>;

const ID_NAMES = ['id', 'ID', 'Id', '_id'];
const NAMES_LISTED = 30;

/** The name as it is, or else in another spelling. */
export function among(names: string[], typed: string): string | undefined {
  return names.includes(typed) ? typed : names.find((name) => termOf(name) === termOf(typed));
}

function fieldNamed(names: string[], typed: string): string {
  const name = among(names, typed);
  if (name !== undefined) return name;
  const listed = names.slice(0, NAMES_LISTED).join(', ') + (names.length > NAMES_LISTED ? ', …' : '');
  throw new Error(`The records have no field "${typed}". They have: ${listed || 'none'}.`);
}

export class RecordSet {
  /** By row. */
  readonly ids: string[];
  readonly fields: RecordField[] = [];
  readonly problems: { file: string; message: string }[] = [];
  private readonly rows = new Map<string, number>();
  private linked?: { graph: RecordGraph; nodes: Node[]; rowAt: Int32Array };

  constructor(table: RecordTable, { id, kinds = {} }: RecordsOptions) {
    const names = [...table.columns.keys()];
    const idName = id === undefined ? ID_NAMES.find((name) => names.includes(name)) : fieldNamed(names, id);
    const stated = new Map(Object.entries(kinds).map(([name, kind]) => [fieldNamed(names, name), kind]));
    for (const kind of stated.values())
      if (!FIELD_KINDS.includes(kind)) throw new Error(`"${kind}" is none of ${FIELD_KINDS.join(', ')}.`);

    this.ids = this.name(table, idName);
    for (const { row, number, message } of table.faults)
      this.problems.push({ file: row === undefined ? `row ${number}` : this.ids[row], message });
    for (const name of names.filter((each) => each !== idName)) {
      const fault = (row: number, message: string) =>
        this.problems.push({ file: this.ids[row], message: `In row ${table.rowNumbers[row]}, ${message}` });
      const { prefersDecimalComma } = table;
      this.fields.push(
        fieldOf(name, cellsOf(table, name), { stated: stated.get(name), prefersDecimalComma, fault }),
      );
    }
  }

  field(typed: string): RecordField {
    const names = this.fields.map(({ name }) => name);
    return this.fields[names.indexOf(fieldNamed(names, typed))];
  }

  get termFields(): TermField[] {
    return this.fields.flatMap((field) => (isNumeric(field) || field.kind === 'identifier' ? [] : field));
  }

  row(id: string): number {
    const row = this.rows.get(id.trim());
    if (row === undefined) throw new Error(`No record has the id "${id}".`);
    return row;
  }

  /** The graph of records and their terms. `nodes` maps rows to nodes, and `rowAt` nodes to rows. */
  get links() {
    if (this.linked) return this.linked;
    const fields = this.fields.flatMap((field) => (isNumeric(field) ? [] : field));
    const graph: RecordGraph = new MixedMediaGraph(
      Object.fromEntries(this.fields.map(({ name }) => [name, { kind: 'tokens' as const }])),
    );
    const nodes = this.ids.map((id, row) =>
      graph.set(id, Object.fromEntries(fields.map(({ name, values }) => [name, values[row]]))),
    );
    const rowAt = new Int32Array(graph.size);
    for (const [row, node] of nodes.entries()) rowAt[node] = row;
    this.linked = { graph, nodes, rowAt };
    return this.linked;
  }

  private name(table: RecordTable, idName: string | undefined): string[] {
    const saved = idName === undefined ? [] : table.column(idName);
    const own = table.rowNumbers.map((_, row) => String(saved[row] ?? '').trim());
    const taken = new Set(own);
    return own.map((given, row) => {
      const number = table.rowNumbers[row];
      let id = given;
      if (id === '' || this.rows.has(id)) {
        id = given ? `${given}#${number}` : `${number}`;
        while (taken.has(id)) id += `#${number}`;
        taken.add(id);
        const fault = given ? `repeats the id "${given}"` : 'has no id';
        if (idName !== undefined)
          this.problems.push({ file: id, message: `Row ${number} ${fault}, and goes by "${id}".` });
      }
      this.rows.set(id, row);
      return id;
    });
  }
}

/** Among two-letter codes `NA` is Namibia or North America, unless the table marks its gaps so elsewhere. */
function cellsOf(table: RecordTable, name: string): (FieldValue | undefined)[] {
  const saved = table.column(name);
  const cells = table.rowNumbers.map((_, row) => cellOf(saved[row]));
  const isCode =
    saved.includes('NA') &&
    cells.every((cell) => cell === undefined || /^[A-Z]{2}$/.test(String(cell))) &&
    cells.some(Boolean) &&
    [...table.columns.values()].every((other) => other === saved || !other.includes('NA'));
  return isCode ? cells.map((cell, row) => (saved[row] === 'NA' ? 'NA' : cell)) : cells;
}
