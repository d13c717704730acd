import type * as vscode from 'vscode';
import type { TermCount } from '../protocol/engine';
import { unsavedCaptions } from './buffers';
import type { Collection } from './collections';
import { counted, percent, withoutIcons } from './wording';

/** About what a quick pick shows without scrolling. */
const SUGGESTIONS = 15;
const MATCHES = 8;

export interface Choice extends vscode.QuickPickItem {
  term: string;
}

export function choiceOf(term: string, description?: string): Choice {
  return { term, label: withoutIcons(term), description };
}

/** Suggestions for an item, given its caption as the editor has it. */
export async function suggestedChoices(collection: Collection, file: string): Promise<Choice[]> {
  const [{ sidecar }] = await collection.engine.items([file]);
  const text = sidecar && unsavedCaptions(collection).get(sidecar)?.getText();
  const suggestions = await collection.engine.suggest(file, { top: SUGGESTIONS, text });
  return suggestions.map(({ term, confidence }) => choiceOf(term, percent(confidence)));
}

/** The commonest terms, for a picture that has not been looked at yet. */
export async function commonChoices({ engine }: Collection): Promise<Choice[]> {
  return (await engine.terms({ top: SUGGESTIONS })).map(byCount);
}

/** What was typed, then the terms that match it. The editor's own filter would drop a typo's matches. */
export async function typedChoices({ engine }: Collection, query: string): Promise<Choice[]> {
  const matches = (await engine.terms({ query, top: MATCHES })).map(byCount);
  const own = matches.some(({ term }) => term === query) ? [] : [choiceOf(query, 'as typed')];
  return [...own, ...matches].map((choice) => ({ ...choice, alwaysShow: true }));
}

function byCount({ term, count }: TermCount): Choice {
  return choiceOf(term, `on ${counted(count, 'picture')}`);
}
