/** The rows of a quick pick of keywords, and their ticks. */

import { setTimeout as delay } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import * as vscode from 'vscode';
import { termMatcher } from '../../engine/standalone';
import type { Item, TermCount } from '../../protocol/engine';
import { counted, splitKeywords } from '../../protocol/wording';
import { unsavedCaption } from '../editing/buffers';
import type { EngineClient } from '../engine-clients';
import { rulesAround } from '../folders/folder';
import { afterCategory, describeChance, withoutIcons } from '../markup';
import { readPreTick } from '../settings';

/**
 * A quick pick's ticks, kept by term while its rows change. The editor reports ticks by row number, so a
 * report that crosses new rows on their way would name the wrong keyword: none is believed until they are in.
 *
 * The ticks follow the choices that are `likely`, until the user touches the list. After that only the user changes them.
 */
export class TickList {
  ticked: string[];
  /** Whether the user has ticked a row or moved to one since they last typed. */
  isOnRows = false;
  private isTouched: boolean;
  private readonly queue = pLimit(1);
  private drawing = false;

  constructor(
    private readonly pick: vscode.QuickPick<Choice>,
    /** What the user left ticked on an earlier visit. */
    earlier: string[] | undefined,
    onTick: () => void,
  ) {
    this.ticked = earlier ?? [];
    this.isTouched = earlier !== undefined;
    pick.canSelectMany = true;
    pick.keepScrollPosition = true;
    pick.onDidChangeSelection((selection) => {
      if (this.drawing) return;
      const before = this.ticked;
      // A keyword that was just typed has no row yet, so the report says nothing of it.
      const waiting = before.filter((term) => !pick.items.some((row) => row.term === term));
      this.ticked = [...waiting, ...selection.map(({ term }) => term)];
      if (this.ticked.some((term) => !before.includes(term))) onTick();
      if (!isDeepStrictEqual(new Set(before), new Set(this.ticked))) this.touch(true);
    });
    pick.onDidChangeActive((active) => {
      if (!this.drawing && active.length > 0) this.touch(true);
    });
    pick.onDidChangeValue(() => this.touch(false));
  }

  private touch(isOnRows: boolean): void {
    this.isTouched = true;
    this.isOnRows = isOnRows;
  }

  tick(terms: string[]): void {
    this.ticked = [...new Set([...this.ticked, ...terms])];
  }

  untick(term: string): void {
    this.isTouched = true;
    this.ticked = this.ticked.filter((other) => other !== term);
  }

  /** Shows the choices, after any ticked terms that they lack, unless newer choices have come meanwhile. */
  show(choices: Choice[], isWanted: () => boolean): Promise<void> {
    return this.queue(() => (isWanted() ? this.draw(choices) : undefined));
  }

  private async draw(choices: Choice[]): Promise<void> {
    const { pick } = this;
    if (!this.isTouched) this.ticked = choices.filter(({ likely }) => likely).map(({ term }) => term);
    const offered = new Set(choices.map(({ term }) => term));
    const own = this.ticked.filter((term) => !offered.has(term)).map((term) => choiceOf(term));
    const rows = [...own, ...choices];
    this.drawing = true;
    if (!isDeepStrictEqual(rows, pick.items)) {
      const active = pick.activeItems.at(0)?.term;
      pick.items = rows;
      pick.activeItems = rows.filter(({ term }) => term === active);
      await this.sendTicks();
    }
    if (!isDeepStrictEqual(new Set(pick.selectedItems), new Set(this.tickedRows()))) await this.sendTicks();
    this.drawing = false;
  }

  private tickedRows(): Choice[] {
    return this.pick.items.filter(({ term }) => this.ticked.includes(term));
  }

  /** Messages keep their order, so once a command has come back the window has taken in and echoed the ticks. */
  private async sendTicks(): Promise<void> {
    this.pick.selectedItems = this.tickedRows();
    await delay(0);
    await vscode.commands.executeCommand('noop');
  }
}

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

function choiceOf(term: string, description?: string): Choice {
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
  return suggestions.map((suggestion) => ({
    ...choiceOf(suggestion.term, describeChance(suggestion)),
    // Without a look at the picture, a suggestion says little more than that the term is common.
    likely: indexed && suggestion.confidence > preTick,
    buttons: [DISMISS, NEVER],
  }));
}

/** The commonest terms, for a picture that has not been looked at yet. */
export async function commonChoices({ collection, path }: KeywordTarget): Promise<Choice[]> {
  const rules = await rulesAround({ collection, directory: path });
  const isUnwanted = termMatcher(rules.flatMap(({ never }) => never));
  const terms = await collection.engine.terms({ top: SUGGESTIONS, within: path, offered: true });
  return terms.filter(({ term }) => !isUnwanted(term)).map(byCount(collection));
}

/** What was typed, then the terms that match its last keyword. The editor's own filter would drop a typo's matches. */
export async function typedChoices({ collection, path }: KeywordTarget, query: string): Promise<Choice[]> {
  const last = splitKeywords(query).at(-1) ?? query;
  const matches = (
    await collection.engine.terms({ query: last, top: MATCHES, within: path, newWords: true, offered: true })
  ).map(byCount(collection));
  const own = matches.find(({ term }) => term === last) ?? choiceOf(last, 'as typed');
  return [...new Set([own, ...matches])].map((choice) => ({ ...choice, alwaysShow: true }));
}

export function byCount({ noun }: EngineClient): (term: TermCount) => Choice {
  return ({ term, count, newFrom, category }) =>
    choiceOf(term, afterCategory(category, newFrom ? 'new' : `on ${counted(count, noun)}`));
}
