/** Writes a figure's alt text from its picture, and holds it to what the page says of that figure. */

import type { AltTextCase } from '../../compose/article/alt';
import { capitalised } from '../../compose/completion/tokens';
import { diverseTop } from '../../math/index';
import type { CallOptions } from '../../protocol/calls';
import type { CheckedProposal, WritingProgress, WritingWishes } from '../../protocol/sentences';
import { article } from '../process/programs';
import type { QueryContext } from '../query-context';
import { fitTo, writeSentences } from './write-sentences';

/** About 100 characters. Guidelines ask for one short sentence. */
const WORDS = 15;
/** The built-in model's beam has about this many, whatever is asked for. Each of a server's is a request. */
const FREE_CANDIDATES = 5;
/** For a borrowed sentence: a reader who cannot see the picture has no way to check. */
const CONFIDENT = 0.5;
/** The word model knows a man's name from a woman's or a town's, so a wrong one fits the picture this much worse. */
const WRONG_NAME = 0.01;

const ONLY_ENGLISH =
  'The writing model writes only English. A caption server can write in the language of the page.';
const ALL_REFUSED =
  'What was written repeats the page, or has a name that the page does not give this picture.';

export async function altTextFor(
  context: QueryContext,
  file: string,
  figure: AltTextCase,
  { top, typed = '', length = WORDS, instruction }: WritingWishes & { top: number; typed?: string },
  { signal, onProgress }: CallOptions,
): Promise<CheckedProposal[]> {
  const compose = article();
  const known = `${compose.knownOf(figure)} ${instruction ?? ''}`;
  const isEnglish = compose.isEnglishPage(figure.context);
  const task = compose.altTextTask(figure, known);
  const repeats = compose.repeatsNearby(figure.context, figure.caption);
  const bounds = context.server
    ? { typed, known, isEnglish }
    : { typed, known, isEnglish: true, lettering: compose.letteringOf(figure) };
  const soundOf = (text: string) => {
    const sound = compose.soundAltText(text, bounds);
    return sound && !repeats(sound) ? sound : undefined;
  };

  let [remark, refused] = ['', 0];
  const tell = (update: WritingProgress) => {
    if ('remark' in update) remark = update.remark;
    else onProgress?.(update);
  };
  const refuses = (text: string) => soundOf(text) === undefined && ++refused > 0;
  const asked = context.server ? top : Math.max(top, FREE_CANDIDATES);
  const request = { top: asked, typed, length, instruction, task, known, refuses };
  const written = await writeSentences(context, file, request, { signal, onProgress: tell });
  const sound = written
    .filter(({ sources, confidence }) => sources.length === 0 || confidence >= CONFIDENT)
    .map((proposal) => ({ ...proposal, text: soundOf(proposal.text) ?? proposal.text }));

  const named = typed || !sound[0] ? [] : await withName(context, file, figure, sound[0], signal);
  const proposals = diverseTop([...named, ...sound], top, ({ text }, better) =>
    better.some((other) => other.text === text),
  );
  if (proposals.length === 0) onProgress?.({ remark: refused > 0 ? ALL_REFUSED : remark });
  else if (!isEnglish && !context.server && proposals[0].sources.length === 0)
    onProgress?.({ remark: ONLY_ENGLISH });
  return proposals.length > 0 ? proposals : kindAlone(figure).filter(({ text }) => text.startsWith(typed));
}

/** The proposal with the name of the one person in it, if the page gives that and the picture does not gainsay it. */
async function withName(
  context: QueryContext,
  file: string,
  { context: surroundings, fileName, caption }: AltTextCase,
  proposal: CheckedProposal,
  signal?: AbortSignal,
): Promise<CheckedProposal[]> {
  const compose = article();
  const subject = compose.subjectOf(surroundings, fileName, caption);
  const text = subject && compose.withSitter(proposal.text, subject);
  if (!text) return [];
  const fitOf = await fitTo(context, file, signal);
  const [before, after] = await Promise.all([fitOf(proposal.text), fitOf(text)]);
  return before !== undefined && after !== undefined && after > before - WRONG_NAME
    ? [{ ...proposal, text }]
    : [];
}

/** The last resort: a beginning for the user to go on from. */
const kindAlone = ({ kinds }: AltTextCase): CheckedProposal[] =>
  kinds
    .slice(0, 1)
    .map(({ kind, chance }) => ({ text: `${capitalised(kind.name)}.`, sources: [], confidence: chance }));
