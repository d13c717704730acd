import { posix } from 'node:path';
import * as vscode from 'vscode';
import type { Item } from '../../protocol/engine';
import { keepingPlaces } from '../../protocol/page';
import { counted, splitKeywords } from '../../protocol/wording';
import type { EngineClients } from '../engine-clients';
import { showFailure } from '../notify';
import {
  type Choice,
  commonChoices,
  DISMISS,
  type KeywordTarget,
  suggestedChoices,
  TickList,
  typedChoices,
} from './keyword-choices';

/** Rows that moved more often than this while indexing would be hard to hit. */
const UPDATE_MS = 2000;
/** How long the picture's own suggestions get, before the commonest terms stand in for them. */
const PATIENCE_MS = 400;

const RESTORE = {
  iconPath: new vscode.ThemeIcon('history'),
  tooltip: 'Bring back the dismissed suggestions',
};

interface Picked {
  /** `rest`: the keywords also go to every picture after this one. */
  action: 'next' | 'back' | 'rest' | 'stop';
  /** The item; absent if the target turned out to be no item. */
  file: string | undefined;
  /** The language of the caption file that was the target. */
  language: string | undefined;
  keywords: string[];
}

interface PickerStep {
  index: number;
  count: number;
  ticked: string[] | undefined;
}

/** One picture's list of keywords to tick. It fills in as the index grows, and keeps its ticks. */
export class KeywordPicker {
  private readonly pick = vscode.window.createQuickPick<Choice>();
  private item: Item | undefined;
  private readonly list: TickList;
  /** The item's suggestions, as last listed. */
  private suggested: Choice[] = [];
  private updates = 0;
  private timer: NodeJS.Timeout | undefined;
  private hasListed = false;
  private done = false;

  constructor(
    private readonly collections: EngineClients,
    private readonly target: KeywordTarget,
    private readonly step: PickerStep,
  ) {
    // A tick means that the typed text has found its term, which stands for the last keyword in the box.
    this.list = new TickList(this.pick, step.ticked, () => this.pick.value && this.takeTyped([]));
  }

  async run(): Promise<Picked> {
    const { pick, step } = this;
    const { collection, path } = this.target;
    pick.title = `Keywords for ${posix.basename(path)}`;
    // A picture's preview takes the focus as it loads, and a click on it should not cost the ticks.
    pick.ignoreFocusOut = true;
    if (step.count > 1) Object.assign(pick, { step: step.index + 1, totalSteps: step.count });
    this.showState();

    const subscription = this.collections.onDidChange(
      (changed) => changed === collection && this.updateIn(UPDATE_MS),
    );
    const action = await new Promise<Picked['action']>((finish) => {
      const fail = (error: unknown) => {
        if (!this.done) showFailure(error);
        finish('stop');
      };
      pick.onDidHide(() => finish('stop'));
      pick.onDidTriggerButton((button) => {
        if (button === RESTORE) this.restore().catch(fail);
        else finish(button === vscode.QuickInputButtons.Back ? 'back' : 'rest');
      });
      pick.onDidTriggerItemButton(({ item, button }) => this.reject(item.term, button).catch(fail));
      pick.onDidAccept(() =>
        pick.value.trim()
          ? this.takeTyped(pick.activeItems.at(0) && [pick.activeItems[0].term])
          : finish('next'),
      );
      pick.onDidChangeValue(() => {
        pick.activeItems = [];
        void this.update();
      });
      pick.show();
      this.updateIn(PATIENCE_MS);
      collection.engine.focus(path).then((item) => {
        this.item = item;
        return item ? this.update() : finish('next');
      }, fail);
    });
    this.done = true;
    this.list.tick(splitKeywords(pick.value));
    clearTimeout(this.timer);
    subscription.dispose();
    pick.dispose();
    const item = this.item ?? (action === 'stop' ? undefined : await collection.engine.focus(path));
    return { action, file: item?.file, language: item?.language, keywords: this.list.ticked };
  }

  /** Ticks the keywords in the box. The row that the user moved to or ticked replaces the last of them. */
  private takeTyped(last?: string[]): void {
    const typed = splitKeywords(this.pick.value);
    this.list.tick(last ? [...typed.slice(0, -1), ...last] : typed);
    this.pick.value = '';
    void this.update();
  }

  private async reject(term: string, button: vscode.QuickInputButton): Promise<void> {
    const { collection, path } = this.target;
    this.list.untick(term);
    if (button !== DISMISS)
      await vscode.commands.executeCommand('captionwalk.neverSuggest', collection.uriOf(path), term);
    else if (this.item) await collection.engine.dismiss(this.item.file, term);
    this.suggested = [];
    await this.update();
  }

  private async restore(): Promise<void> {
    if (!this.item) return;
    const { file, dismissed } = this.item;
    await this.target.collection.engine.dismiss(file, dismissed, false);
    this.suggested = [];
    await this.update();
  }

  private updateIn(milliseconds: number): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      void this.update();
    }, milliseconds);
  }

  private async update(): Promise<void> {
    const update = ++this.updates;
    // A failure shows in the placeholder, through the collection's status.
    const choices = await this.choices().catch(() => []);
    await this.list.show(choices, () => !this.done && update === this.updates);
    this.hasListed ||= update === this.updates;
    this.showState();
  }

  private async choices(): Promise<Choice[]> {
    const { collection, path } = this.target;
    const query = this.pick.value.trim();
    if (query) return typedChoices(this.target, query);
    if (!this.item) return commonChoices(this.target);
    await collection.savesTakenIn;
    this.item = (await collection.engine.focus(path)) ?? this.item;
    const fresh = await suggestedChoices(collection, this.item);
    // Once the user is on a row, what the index brings goes below the rows that are there.
    this.suggested = keepingPlaces(this.list.isOnRows ? this.suggested : [], fresh);
    return this.suggested;
  }

  private showButtons(): void {
    const following = this.step.count - this.step.index - 1;
    const forRest = {
      iconPath: new vscode.ThemeIcon('check-all'),
      tooltip: `Add the ticked keywords to this and the next ${counted(following, this.target.collection.noun)}`,
    };
    const buttons = [
      ...(this.step.index > 0 ? [vscode.QuickInputButtons.Back] : []),
      ...(this.item?.dismissed.length ? [RESTORE] : []),
      ...(following > 0 ? [forRest] : []),
    ];
    if (buttons.length !== this.pick.buttons.length) this.pick.buttons = buttons;
  }

  private showState(): void {
    this.showButtons();
    const { status, noun } = this.target.collection;
    const settled = status && ['ready', 'paused', 'failed'].includes(status.phase);
    const isLooking = status?.meanings?.pending === true;
    const enter =
      this.step.index + 1 < this.step.count ? `Enter goes to the next ${noun}` : 'Enter adds them';
    this.pick.busy = !settled || !this.item || (isLooking && this.pick.items.length === 0);
    if (status?.phase === 'failed') this.pick.placeholder = `Captionwalk stopped: ${status.message}`;
    else if (this.pick.items.length > 0) this.pick.placeholder = `Tick keywords or type your own. ${enter}.`;
    else if (!status || status.phase === 'scanning') this.pick.placeholder = 'Reading your captions…';
    else if (!this.hasListed || isLooking) this.pick.placeholder = `Looking at the ${noun}…`;
    else if (status.terms > 0)
      this.pick.placeholder = 'Nothing more to suggest. Type a keyword and press Enter.';
    else this.pick.placeholder = 'No captions yet. Type a first keyword and press Enter.';
  }
}
