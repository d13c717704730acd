import type { Suggestion } from './engine';

export interface Candidate {
  file: string;
  /** The chance that the term suits it. */
  confidence: number;
}

export interface Lesson {
  /** The item worth captioning. */
  file: string;
  /** The uncaptioned look-alikes that it stands for, the closest first, starting with itself. */
  group: string[];
  /** Keywords that suit the group, best first, starting with the name proposed for it. Absent where none is likely. */
  names?: Suggestion[];
}

/** Where a person's time is best spent. */
export interface Guidance {
  /**
   * With `lacking`, the items without a term that most deserve it; with `doubtful`, those with it that least
   * do. Items for which it was dismissed are left out, and so are those in `skip`. Where words have meanings,
   * the term may be any word.
   */
  candidates(
    term: string,
    options: { kind: 'lacking' | 'doubtful'; top: number; within?: string; skip?: string[] },
  ): Promise<Candidate[]>;
  /** The uncaptioned items below `within` that teach the graph most, best first. */
  next(top: number, within?: string): Promise<Lesson[]>;
}
