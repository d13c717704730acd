import * as vscode from 'vscode';
import { termMatcher } from '../../engine/standalone';
import type { Item, TermCount } from '../../protocol/engine';
import { counted, percent, splitKeywords } from '../../protocol/wording';
import { unsavedCaption } from '../editing/buffers';
import type { EngineClient } from '../engine-clients';
import { rulesAround } from '../folders/folder';
import { withoutIcons } from '../plain-text';
import { readPreTick } from '../settings';

/** About what a quick pick shows without scrolling. */
const SUGGESTIONS = 15;
const MATCHES = 8;

export const DISMISS = { iconPath: new vscode.ThemeIcon('close'), tooltip: 'Dismiss for this item' };
const NEVER = { iconPath: new vscode.ThemeIcon('circle-slash'), tooltip: 'Never suggest in this folder' };

export interface KeywordTarget {
  collection: EngineClient;
  /** An item or its caption file. */
  path: string;
}

export interface Choice extends vscode.QuickPickItem {
  term: string;
  /** Sure enough to be ticked for the user. */
  likely?: boolean;
}

export function choiceOf(term: string, description?: string): Choice {
  return { term, label: withoutIcons(term), description };
}

/** Suggestions for an item, given its caption as the editor has it. */
export async function suggestedChoices(
  collection: EngineClient,
  { file, sidecar, indexed, language }: Item,
): Promise<Choice[]> {
  const text = (await unsavedCaption(collection, { file, sidecar, language }))?.getText();
  const suggestions = await collection.engine.suggest(file, { top: SUGGESTIONS, text, language });
  const preTick = readPreTick(collection.uriOf(file));
  return suggestions.map(({ term, confidence }) => ({
    ...choiceOf(term, percent(confidence)),
    // Without a look at the picture, a suggestion says little more than that the term is common.
    likely: indexed && confidence > preTick,
    buttons: [DISMISS, NEVER],
  }));
}

/** The commonest terms, for a picture that has not been looked at yet. */
export async function commonChoices({ collection, path }: KeywordTarget): Promise<Choice[]> {
  const rules = await rulesAround({ collection, directory: path });
  const isUnwanted = termMatcher(rules.flatMap(({ never }) => never));
  const terms = await collection.engine.terms({ top: SUGGESTIONS, within: path });
  return terms.filter(({ term }) => !isUnwanted(term)).map(byCount(collection));
}

/** What was typed, then the terms that match its last keyword. The editor's own filter would drop a typo's matches. */
export async function typedChoices({ collection, path }: KeywordTarget, query: string): Promise<Choice[]> {
  const last = splitKeywords(query).at(-1) ?? query;
  const matches = (await collection.engine.terms({ query: last, top: MATCHES, within: path })).map(
    byCount(collection),
  );
  const own = matches.some(({ term }) => term === last) ? [] : [choiceOf(last, 'as typed')];
  return [...own, ...matches].map((choice) => ({ ...choice, alwaysShow: true }));
}

export function byCount({ noun }: EngineClient): (term: TermCount) => Choice {
  return ({ term, count }) => choiceOf(term, `on ${counted(count, noun)}`);
}
