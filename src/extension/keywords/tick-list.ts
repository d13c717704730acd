import { setTimeout as delay } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import { type Choice, choiceOf } from './keyword-choices';

/**
 * A quick pick's ticks, kept by term while its rows change. The editor reports ticks by row number, so a
 * report that crosses new rows on their way would name the wrong keyword: none is believed until they are in.
 *
 * The ticks follow the choices that are `likely`, until the user begins. From then on they are the user's.
 */
export class TickList {
  ticked: string[];
  private begun: boolean;
  private drawn: Promise<void> = Promise.resolve();
  private drawing = false;

  constructor(
    private readonly pick: vscode.QuickPick<Choice>,
    /** What the user left ticked on an earlier visit. */
    earlier: string[] | undefined,
    onTick: () => void,
  ) {
    this.ticked = earlier ?? [];
    this.begun = earlier !== undefined;
    pick.canSelectMany = true;
    pick.keepScrollPosition = true;
    pick.onDidChangeSelection((selection) => {
      if (this.drawing) return;
      const before = this.ticked;
      // A keyword that was just typed has no row yet, so the report says nothing of it.
      const waiting = before.filter((term) => !pick.items.some((row) => row.term === term));
      this.ticked = [...waiting, ...selection.map(({ term }) => term)];
      if (this.ticked.some((term) => !before.includes(term))) onTick();
      if (!isDeepStrictEqual(new Set(before), new Set(this.ticked))) this.begun = true;
    });
    pick.onDidChangeActive((active) => {
      if (!this.drawing && active.length > 0) this.begun = true;
    });
    pick.onDidChangeValue(() => {
      this.begun = true;
    });
  }

  tick(terms: string[]): void {
    this.ticked = [...new Set([...this.ticked, ...terms])];
  }

  untick(term: string): void {
    this.begun = true;
    this.ticked = this.ticked.filter((other) => other !== term);
  }

  /** Shows the choices, after any ticked terms that they lack, unless they are out of date by their turn. */
  show(choices: Choice[], isWanted: () => boolean): Promise<void> {
    this.drawn = this.drawn.then(() => (isWanted() ? this.draw(choices) : undefined));
    return this.drawn;
  }

  private async draw(choices: Choice[]): Promise<void> {
    const { pick } = this;
    if (!this.begun) this.ticked = choices.filter(({ likely }) => likely).map(({ term }) => term);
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
