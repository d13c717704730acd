import type { Difference, Splice } from '../splice';
import type { Meaning } from './columns';
import type { Passage } from './spelling';

export interface Cell {
  column: string;
  meaning: Meaning;
  /** Without quotes or escapes. A JSON array is here as its source, like a list in a CSV cell. */
  content: string;
}

/** A cell that can be written. One that its record lacks, or that is null, has no passage. */
export interface PlacedCell extends Cell {
  passage?: Passage;
  /** Whether this can be typed into the cell as it is quoted now. */
  admits?(text: string): boolean;
}

export interface PlacedRecord {
  name: string;
  cells: PlacedCell[];
  /** Takes the new content of the cells that change. Throws a plain reason if they cannot hold it. */
  write(contents: Map<Cell, string>): Splice[];
  rename(name: string): Splice[];
}

/** A line or an object. Reading needs no places, so they are found only on demand. */
export interface TableRecord {
  name: string;
  cells: Cell[];
  place(): PlacedRecord;
}

/** Neighbouring records, and those that have taken their place. */
export interface ReplacedRecords {
  gone: TableRecord[];
  come: TableRecord[];
}

export interface Table {
  records: TableRecord[];
  faults: string[];
  /** The names on lines that could not be read, where they can be told. */
  damaged?: Set<string>;
  /** The control pictures, sources and masks that its records name. */
  controls?: string[];
  /** Its keywords can be renamed and removed, but new ones belong in another file. */
  takesNoKeywords?: boolean;
  /** The caption cells of a new record. */
  blanks: Cell[];
  /** The text of a new record. Throws like `write`. */
  spell(name: string, contents: Map<Cell, string>): string;
  append(records: string[]): Splice;
  remove(names: Set<string>): Splice[];
  /** Becomes the table of a text that differs from its own. Undefined where only opening that anew can tell. */
  follow?(text: string, difference: Difference): ReplacedRecords | undefined;
}

/** One way to lay records out in a file. */
export interface TableSyntax {
  /** What a new file starts as, if there can be one. */
  seed?: string;
  /** Whether its cells are no slices of the text, so that a row can outlive that without keeping it in memory. */
  copiesCells?: boolean;
  open(text: string): Table | undefined;
  recordAt(text: string, offset: number): PlacedRecord | undefined;
}
