/** The built-in writing model's part in completion. A caption server has none. */
import pLimit from 'p-limit';
import type { Entry } from '../../captions/entry';
import { memoised, tally } from '../../captions/grouping';
import { EDGE, type SentenceCorpus } from '../../compose/completion/corpus';
import { ModelWords, type Vocabularies } from '../../compose/completion/model-words';
import { isEnglish, keyOf, tokensOf } from '../../compose/completion/tokens';
import { INSTRUCTIONS } from '../../compose/writing/writers';
import { isVisual } from '../../protocol/file-kinds';
import { derived } from '../derived';
import { presetOf } from '../presets';
import type { QueryContext } from '../query-context';

/** Resolves to false if the model cannot serve, and the collection's words must do. */
export type Advance = (signal?: AbortSignal) => Promise<boolean>;

/** Captions whose sentences have more tokens than this, on average, are detailed ones. */
const SHORT_SENTENCE = 15;
/** A longer paragraph is completed from the collection alone, since the model would first have to read it all. */
const LONGEST_TEXT = 2000;

/** The item that is being typed for. Only a move to another cancels a step, since the next key needs it too. */
interface TypedItem {
  key: string;
  left: AbortController;
  wordsFor?: (instruction: string) => ModelWords;
}

const stateOf = derived((_: QueryContext) => ({
  item: undefined as TypedItem | undefined,
  vocabularies: new Map() as Vocabularies,
  oneAtATime: pLimit(1),
}));

/**
 * The model's words for a paragraph's `sentences` so far, absent until `advance` has first been awaited. Undefined
 * where the model has nothing to add: it needs a picture, and writes only English well.
 */
export function writingFor(
  context: QueryContext,
  { file, content }: Entry,
  language: string,
  corpus: SentenceCorpus,
  sentences: string[],
) {
  const { options, writer } = context;
  if (!presetOf(options).writingModel || (options.background && !writer.isReady)) return undefined;
  const text = sentences.join(' ');
  if (!isVisual(file) || text.length > LONGEST_TEXT) return undefined;
  const typed = tally(tokensOf(text).map(keyOf));
  const countOf = (word: string) => corpus.countOf(word) + (typed.get(word) ?? 0);
  if (!(language ? /^en\b/.test(language) : isEnglish(countOf, corpus.size + typed.size))) return undefined;

  const state = stateOf(context);
  const key = `${content} ${file}`;
  if (state.item?.key !== key) {
    state.item?.left.abort();
    state.item = { key, left: new AbortController() };
  }
  const { item } = state;
  const isLong = sentences.length > 1 || corpus.size > SHORT_SENTENCE * corpus.words[EDGE].count;
  const words = item.wordsFor?.(INSTRUCTIONS[isLong ? 'long' : 'short']);

  async function step(needs: number[][], signal?: AbortSignal): Promise<boolean> {
    signal?.throwIfAborted();
    if (words) await words.fetch(needs, item.left.signal);
    if (!item.wordsFor) {
      const model = await writer.forItem(file, { urgent: true });
      if ('state' in model) return false;
      item.wordsFor = memoised(
        (instruction: string) => new ModelWords(model, instruction, state.vocabularies),
      );
    }
    return !item.left.signal.aborted;
  }
  // A picture that the model cannot read, or a crash of its process, must not cost the user the rest of the list.
  const advance = (needs: number[][], signal?: AbortSignal) =>
    state.oneAtATime(step, needs, signal).catch(() => false);
  return { words, advance };
}
