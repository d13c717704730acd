import type { Describing } from '../../protocol/sentences';
import type { Queries, QueryContext } from '../query-context';
import { writeSentences } from './write-sentences';

export function describeQueries(context: QueryContext): Queries<Describing> {
  return {
    describe(file, top, { length, instruction, typed } = {}) {
      return writeSentences(context, file, { top, length, instruction, typed }, this);
    },
  };
}
