/** The items that lack a word and that it suits, going by its meaning and by the items that have it. */
import type { Node } from '../../graph/index';
import { mean } from '../../math/index';
import type { Candidate } from '../../protocol/guidance';
import { type CandidateQuery, candidatesFor } from '../../suggest/candidates';
import type { Word } from '../../suggest/new-words/index';
import { sigmoid } from '../../suggest/ranking/logistic';
import type { CollectionIndex } from '../collection-index';
import type { QueryContext } from '../query-context';
import { itemsSuiting, logOddsFor } from './by-meaning';

/** With this many examples, they weigh as much as the meaning of a word that the model knows. */
const EVEN_AT = 8;
/** Beyond this many, the examples alone decide. */
const MOST_EXAMPLES = 60;
/** The model counts as knowing a word if it gives the word's examples log-odds above about this. */
const KNOWN_LOG_ODDS = -4;

const logit = (chance: number) => Math.log(chance / (1 - chance));

export function candidatesByMeaning(
  context: QueryContext,
  { collection: { graph }, ranking }: CollectionIndex,
  word: Word,
  { term, ...query }: Omit<CandidateQuery, 'term'> & { term?: Node },
): Candidate[] {
  const holders = term === undefined ? [] : graph.objectsOf(term);
  const byExamples = (also?: Set<Node>) =>
    term === undefined ? [] : candidatesFor(graph, ranking.method, { ...query, term, also });
  if (holders.length > MOST_EXAMPLES) return byExamples();

  const files = [...graph.objects()].filter(query.eligible).map((item) => graph.label(item));
  const suited = itemsSuiting(context, word, files, query.top);
  const learned = byExamples(new Set(suited.flatMap(({ file }) => graph.objectNode(file) ?? [])));
  const ofExamples = holders.flatMap((item) => logOddsFor(context, word, graph.label(item)) ?? []);
  if (ofExamples.length === 0) return learned.length > 0 ? learned : suited;

  // A trigger word or a name suits its own examples no better than other pictures, and is learned from them alone.
  const trust = mean(ofExamples.map((logOdds) => sigmoid(logOdds - KNOWN_LOG_ODDS)));
  const weight = (trust * EVEN_AT) / (EVEN_AT + holders.length);
  return learned.map(({ file, confidence }) => {
    const byMeaning = logOddsFor(context, word, file) ?? logit(confidence);
    return { file, confidence: sigmoid(weight * byMeaning + (1 - weight) * logit(confidence)) };
  });
}
