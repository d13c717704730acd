/** One item's turn in a batch: its captions, from the cache if an earlier run finished them, and the edit to save. */

import { hash } from 'node:crypto';
import { version } from '../../../package.json';
import { textOf } from '../../captions/caption';
import { captionIn, type Entry } from '../../captions/entry';
import { termOf } from '../../captions/index';
import type { CallOptions } from '../../protocol/calls';
import { isVisual } from '../../protocol/file-kinds';
import {
  type BatchAnswer,
  type DescribingBatches,
  isSureEnough,
  SURE_ENOUGH_TO_WRITE,
  type WritingWishes,
} from '../../protocol/sentences';
import { messageOf } from '../../protocol/wording';
import { isServerUnusable } from '../caption-server/unusable';
import { presetOf } from '../presets';
import { indexNow } from '../queries/item-queries';
import { languageFor } from '../queries/language';
import { dismissedFor, neverPatternsAt } from '../queries/never-suggest';
import type { Queries, QueryContext } from '../query-context';
import { styleFor } from './briefing';
import { keptWords, placeCaption, splitOpening } from './caption-placing';
import { endingOf, placeEnding, unfinishedText } from './finishing';
import { writeSentences } from './write-sentences';

type AnswerRequest = WritingWishes & { top: number; typed?: string; afresh?: boolean };

/** Names what writes, if anything does. Borrowed sentences are quick, and change with every caption. */
async function writerOf({ options, server, writer }: QueryContext, file: string) {
  if (!isVisual(file)) return undefined;
  if (server) return [options.captionServer?.url, options.captionServer?.model];
  return (await writer.lack()) ? undefined : [presetOf(options).writingModel, options.modelFolder];
}

/** Covers all that the user would expect to change an answer. Another look-alike's caption does not. */
async function cacheKeyOf(context: QueryContext, entry: Entry, request: AnswerRequest, keywords: string[]) {
  const writer = await writerOf(context, entry.file);
  if (!writer || !entry.content) return undefined;
  const { preferences, meanings } = context;
  const { lead, opening, words = 0, isParagraph, capital, stop } = styleFor(context, entry);
  const parts = [
    [version, entry.content, writer, await meanings.isAvailable()],
    [request.top, request.length, request.instruction, request.typed, request.afresh],
    // The usual length counts in steps of a half, since every new caption moves it a little.
    [lead, opening, Math.round(Math.log1p(words) / Math.log(1.5)), isParagraph, capital, stop],
    [languageFor(context, entry), keywords],
    [neverPatternsAt(preferences, entry.file), dismissedFor(preferences, entry)],
  ];
  return hash('sha256', JSON.stringify(parts), 'base64url');
}

async function answerFor(
  context: QueryContext,
  entry: Entry,
  request: AnswerRequest,
  keywords: string[],
  { signal, onProgress }: CallOptions,
): Promise<BatchAnswer> {
  const key = await cacheKeyOf(context, entry, request, keywords);
  const cached = key && (await context.indexer.cachedAnswer(key));
  if (cached) return { ...cached, isCached: true };
  let remark: string | undefined;
  const proposals = await writeSentences(context, entry.file, request, {
    signal,
    onProgress(update) {
      if ('remark' in update) remark = update.remark;
      onProgress?.(update);
    },
  });
  // A borrowed sentence may be corrected at its source, and a model that has failed meanwhile gives another key.
  const isOwn = proposals.every(({ sources }) => sources.length === 0);
  if (key && isOwn && key === (await cacheKeyOf(context, entry, request, keywords)))
    await context.indexer.cacheAnswer(key, { proposals, remark });
  return { proposals, remark };
}

export function batchQueries(context: QueryContext): Queries<DescribingBatches> {
  const { collections } = context;
  return {
    async describeInBatch(path, { top = 1, length, instruction, save } = {}) {
      await indexNow(context, collections.items.named(path));
      const entry = collections.items.named(path);
      const { file } = entry;
      const nothing = { file, proposals: [] };
      if (!collections.at(file).collection.isPlaced(file)) return { ...nothing, isUnreadable: true };
      const language = languageFor(context, entry);
      if (save && !save.isNamed && textOf(captionIn(entry, language)) !== '')
        return { ...nothing, remark: 'It has been given a caption meanwhile.' };

      const afresh = save?.replaces;
      const typed = save && !afresh ? unfinishedText(entry, language) : undefined;
      const kept = afresh ? { keywords: [], sentences: [] } : await keptWords(context, entry, language);
      let answer: BatchAnswer;
      try {
        answer = await answerFor(
          context,
          entry,
          { top, length, instruction, typed, afresh },
          kept.keywords,
          this,
        );
      } catch (error) {
        this.signal?.throwIfAborted();
        if (isServerUnusable(error)) throw error;
        return { ...nothing, failure: messageOf(error) };
      }
      const described = { ...answer, file, isByServer: context.server !== undefined };
      const least = save?.minConfidence ?? SURE_ENOUGH_TO_WRITE;
      const [best] = answer.proposals;
      if (!save || !best || !isSureEnough(best, least)) return described;
      if (typed) {
        const ending = endingOf(typed, best.text);
        const proposals = [{ ...best, text: typed + (ending ?? '') }];
        return { ...described, proposals, ...(await placeEnding(context, entry, language, ending)) };
      }

      const { lead } = styleFor(context, entry);
      const leading = new Set([...lead.split(', '), ...kept.keywords].map(termOf));
      const parts = splitOpening(best.text, (piece) => leading.has(termOf(piece)));
      return { ...described, ...(await placeCaption(context, entry, { language, kept }, parts)) };
    },
  };
}
