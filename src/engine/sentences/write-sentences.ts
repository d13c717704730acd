import { type Entry, entryFrom, originsIn } from '../../captions/entry';
import { memoised } from '../../captions/grouping';
import type { Brief } from '../../compose/writing/brief';
import { type Desk, type PictureFit, readablePart, type WrittenCaption } from '../../compose/writing/checks';
import { withFirstLetter, withStop } from '../../compose/writing/house-style';
import { captionsByModel } from '../../compose/writing/model-captions';
import { captionsByServer } from '../../compose/writing/server-captions';
import { diverseTop, dot } from '../../math/index';
import type { CallOptions } from '../../protocol/calls';
import { isVisual } from '../../protocol/file-kinds';
import { type CheckedProposal, isSureEnough } from '../../protocol/sentences';
import { presetOf } from '../presets';
import { indexNow } from '../queries/item-queries';
import { languageAt, languageFor } from '../queries/language';
import type { QueryContext } from '../query-context';
import { borneOutSentences, borrowedSentences } from './borrowing';
import { briefFor, type SentenceRequest } from './briefing';

export type { SentenceRequest };

/** Below this, a sentence is not worth a look. */
const LEAST_CONFIDENCE = 0.1;

const NOTHING_TO_BORROW = 'No similar picture has a sentence that this one bears out.';
const REMARKS = {
  absent: 'The writing model has not been downloaded.',
  onlyEnglish: 'The writing model writes only English. A caption server can write other languages.',
  unsure: 'Nothing that was written for this picture passed the checks.',
  unlike: 'No similar item has a sentence to learn from.',
};

interface WriterResult {
  captions: WrittenCaption[];
  /** Absent where nothing looked at the picture. */
  writer?: CheckedProposal['writer'];
  /** Why there are none. */
  fault?: string;
}

export async function fitTo(
  { meanings }: QueryContext,
  file: string,
  signal?: AbortSignal,
): Promise<PictureFit> {
  await meanings.fetchItems([file], signal);
  const picture = meanings.ofItem(file);
  return memoised(async (text: string) => {
    const meaning =
      picture &&
      (await meanings.ofText(readablePart(text), signal).catch(() => {
        // A text that the word model refuses, as it does one of too many tokens, goes unchecked.
        signal?.throwIfAborted();
      }));
    return picture && meaning ? dot(picture, meaning) : undefined;
  });
}

async function fromPicture(
  context: QueryContext,
  { file }: Entry,
  brief: Brief,
  desk: Desk,
): Promise<WriterResult> {
  if (context.server)
    return { ...(await captionsByServer(context.server.forItem(file), brief, desk)), writer: 'server' };
  if (!brief.style.isEnglish && presetOf(context.options).writingModel)
    return { captions: [], fault: REMARKS.onlyEnglish };
  const model = await context.writer.forItem(file);
  if ('state' in model)
    return { captions: [], fault: model.state === 'absent' ? REMARKS.absent : model.message };
  return { captions: await captionsByModel(model, brief, desk), writer: 'model' };
}

function withoutCaption(entry: Entry, language: string): Entry {
  const own = originsIn(entry.origins, language);
  return entryFrom({ ...entry, origins: entry.origins.filter((origin) => !own.includes(origin)) });
}

/** Writes sentences about an item and checks them against its picture. The best come first. */
export async function writeSentences(
  context: QueryContext,
  path: string,
  request: SentenceRequest,
  { signal, onProgress }: CallOptions = {},
): Promise<CheckedProposal[]> {
  const named = context.collections.items.named(path);
  await indexNow(context, named);
  const entry = context.collections.items.named(named.file);
  const language = languageFor(context, entry, languageAt(context, path));
  const { brief, head } = briefFor(
    context,
    request.afresh ? withoutCaption(entry, language) : entry,
    language,
    request,
  );
  const { typed, style } = brief;
  const chosen = (proposals: CheckedProposal[], remark: string) => {
    const best = diverseTop(
      proposals,
      request.top,
      ({ text }, better) => better.some((other) => other.text === text) || !!request.refuses?.(text),
    );
    if (best.length === 0) onProgress?.({ remark });
    return best;
  };
  const led = ({ text, sources, confidence }: CheckedProposal) => ({
    text: head + text,
    sources,
    confidence,
  });

  if (!isVisual(entry.file) || !presetOf(context.options).checksSentences)
    return chosen(borrowedSentences(context, entry, brief).map(led), REMARKS.unlike);

  const begun = (text: string) =>
    head + (typed ? typed + text.slice(typed.length) : withFirstLetter(text, style));
  const fitOf = await fitTo(context, entry.file, signal);
  const onDraft = (text: string) => onProgress?.({ draft: begun(text) });
  const { captions, writer, fault } = await fromPicture(context, entry, brief, { fitOf, signal, onDraft });
  const written = captions
    .filter((caption) => isSureEnough(caption, LEAST_CONFIDENCE))
    .map(({ text, ...confidences }) => {
      const stopped = withStop(text, style);
      return {
        text: begun(stopped.length < typed.length ? text : stopped),
        sources: [],
        ...confidences,
        writer,
      };
    });
  const borrowed = await borneOutSentences(context, entry, brief, {
    fitOf,
    onlyFromTwins: writer !== undefined,
  });
  // A twin's wording is the user's own, but it is one sentence, and knows nothing of their wishes.
  const leads =
    !brief.length.isParagraph && !brief.instruction && request.length === undefined && writer === 'model';
  const proposals = leads ? [...borrowed.map(led), ...written] : [...written, ...borrowed.map(led)];
  return chosen(proposals, writer ? (fault ?? REMARKS.unsure) : `${NOTHING_TO_BORROW} ${fault}`);
}
