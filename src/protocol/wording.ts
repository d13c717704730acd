/** Wording that is the same on both sides of a boundary. */
import type { WordSource } from './engine';
import type { Proposal } from './sentences';

/** "1 picture", "1,200 pictures". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

export function percent(confidence: number): string {
  return confidence < 0.005 ? '<1%' : `${Math.round(confidence * 100)}%`;
}

/** What a preview says of suggestions. Each is wrong with the chance that its confidence leaves. */
export function expectedWrong(suggestions: { confidence: number }[], noun = 'keyword'): string {
  const wrong = Math.round(suggestions.reduce((sum, { confidence }) => sum + 1 - confidence, 0));
  const all = counted(suggestions.length, noun);
  return `Of ${all}, expect ${wrong === 0 ? 'fewer than one' : `about ${wrong.toLocaleString('en')}`} to be wrong.`;
}

/** Why a word that no caption has is offered. */
export const WHY_NEW: Record<WordSource, string> = {
  starter:
    'No caption has this word yet. It is one of the starter words, and is ranked by what the picture shows.',
  list: "No caption has this word yet. It comes from the folder's word list.",
  faces: 'No caption has this name yet. A photo program has given it to a face.',
};

/** How far the word model has come. After the items it reads the terms, which are not counted. */
export const describeSecondPass = ({ done, total }: { done: number; total: number }) =>
  done < total ? `finding words ${Math.floor((100 * done) / total)}%` : 'finding words';

export const quoted = (text: string) => `“${text}”`;

/** The first few names, and how many more there are. */
export function listed(names: string[]): string {
  const shown = names.length > 4 ? [...names.slice(0, 3), `${names.length - 3} more`] : names;
  return new Intl.ListFormat('en-GB').format(shown);
}

/** What a list says under a suggested sentence: how likely it is to be true, and where it came from. */
export function describeProposal({ confidence, sources, writer }: Proposal): string {
  const names = listed([...new Set(sources.map(({ file }) => file.slice(file.lastIndexOf('/') + 1)))]);
  const origin = names
    ? `From ${names}`
    : `From the ${writer === 'server' ? 'caption server' : 'writing model'}`;
  return confidence === undefined ? origin : `${percent(confidence)} · ${origin}`;
}

/** For where the engine gives no reason. */
/** A trainer's setting, as a line of its TOML file. */
export const settingLine = ({ name, value }: { name: string; value: unknown }) =>
  `${name} = ${JSON.stringify(value)}`;

export const NO_SENTENCE = 'There is no sentence to suggest.';

/** Whether typed text ends as a sentence does, and so leaves nothing to continue. */
export const isFinished = (text: string) => /[.!?。！？।…] ?["”»’'」』)]?\s*$/.test(text);

export const COMMA = /[,，、]/;

/** The keywords in text that was typed into a box. */
export const splitKeywords = (text: string) => text.split(COMMA).flatMap((keyword) => keyword.trim() || []);

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** How the problem ends that tells of restored captions, which the editor also shows as a notification. */
export const RESTORED = 'as after a power cut. Captionwalk has put back what it last wrote.';
export const isRestoration = ({ message }: { message: string }) => message.endsWith(RESTORED);
