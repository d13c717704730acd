/** A table of records as a collection. Its attributes are its fields, and a record's id stands as `file`. */

import type { Finding } from './audit';
import type { Problem, RelatedTerm, Suggestion, TermCount } from './engine';

/** An `identifier` names a record and says nothing about it, so it is no evidence. */
export const FIELD_KINDS = ['category', 'set', 'number', 'vector', 'text', 'identifier'] as const;
export type FieldKind = (typeof FIELD_KINDS)[number];

export const isRecordsFile = (path: string) => /\.(?:jsonl?|ndjson|[ct]sv)$/i.test(path);

export interface RecordsOptions {
  /** By field name, in place of the kinds that the values point to. */
  kinds?: Record<string, FieldKind>;
  /** The field that names the records: `id` if absent, or else their row numbers, from 1. */
  id?: string;
  /** Of a CSV file without a byte order mark; UTF-8 if absent. */
  encoding?: string;
}

export interface RecordsSummary {
  items: number;
  /** How many records have a term: a category, a member of a set or a word. */
  captioned: number;
  terms: number;
  /** `items` is how many records have a value. */
  fields: { name: string; kind: FieldKind; items: number }[];
  problems: Problem[];
}

export interface ValueSuggestion extends Suggestion {
  /** The number or vector that `term` spells. */
  value?: number | number[];
  /** Of an estimate: the root mean square error on records whose value is known. */
  error?: number;
}

export interface RecordFinding extends Pick<Finding, 'term' | 'other' | 'score' | 'reason'> {
  kind: 'outlier' | 'doubtful' | 'duplicate';
  file: string;
  /** The field at fault, where one can be named. `term` is then its value, and `other` the expected one. */
  attribute?: string;
}

/** Every method throws on an id, field or term that the records do not have. */
export interface Records {
  summary(): RecordsSummary;
  /** The ids of the records that have no value for a field, in the table's order. */
  lacking(attribute: string): string[];
  /**
   * Likely values, best first; one estimate for a number or vector. A set or text gets terms that it lacks, and
   * any other value that the record has is left out of the evidence. The first call for a field learns it.
   */
  suggest(id: string, attribute: string, options?: { top?: number }): ValueSuggestion[];
  /** The terms of one field, or of all, by count. */
  terms(attribute?: string): (TermCount & { attribute: string })[];
  /**
   * What goes with a term, best first. `from` is its field: by default the one where it is most common.
   * `to` is the field of the answers: by default any that has terms. A number field's terms are the
   * medians of its ranges, and any number stands for its range.
   */
  related(
    term: string,
    options?: { from?: string; to?: string; top?: number },
  ): (RelatedTerm & { attribute: string })[];
  /** Best first. */
  audit(): RecordFinding[];
}
