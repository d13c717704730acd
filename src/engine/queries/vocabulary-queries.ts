import { quoteForQuery } from '../../editing/query/index';
import type { Vocabulary } from '../../protocol/vocabulary';
import { isWithin } from '../../scan/scope';
import type { Session } from '../session';
import { countTerms } from './term-counts';

export function vocabularyQueries({ parts }: Session): Vocabulary {
  const entriesIn = (directory: string) =>
    [...parts.at(directory).collection.entries.values()].filter(
      ({ file, source }) => !source && isWithin(file, directory),
    );

  return {
    vocabulary: async (directory) => countTerms(parts, entriesIn(directory)),

    async holders(terms, directory) {
      const part = parts.at(directory);
      const wanted = new Set(terms.map((term) => part.termOf(term)));
      const answers = new Map<string, boolean>();
      const isWanted = (spelling: string) => {
        let answer = answers.get(spelling);
        if (answer === undefined) {
          answer = wanted.has(part.termOf(spelling));
          answers.set(spelling, answer);
        }
        return answer;
      };
      return entriesIn(directory)
        .filter(({ keywords, paths }) => keywords.some((keyword, at) => isWanted(paths?.[at] ?? keyword)))
        .map(({ file }) => file)
        .sort();
    },

    queryFor: async (term) => quoteForQuery(term),
  };
}
