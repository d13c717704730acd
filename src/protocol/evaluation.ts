import type { Evaluation } from './engine';
import type { Medium } from './media';
import type { PageHost } from './page';

export interface EvaluationReport extends Evaluation {
  /** The collection's folder, in quotation marks. */
  name: string;
  media: Medium[];
}

export interface EvaluationHost extends PageHost {
  report(): Promise<EvaluationReport>;
  /** Shows a term in the side panel. */
  showTerm(term: string): Promise<void>;
}
