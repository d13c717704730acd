import type { Finding, Fix } from '../../../protocol/audit';
import type { Check } from '../../../protocol/audit-page';
import { lastEntryOf, onStep, type WayBack } from '../../kit/history';
import { Scenes } from '../scenes';
import type { ViewProps } from '../view-props';
import { KINDS } from './kinds';
import { trashedBy } from './rows';

/** Findings that the user has dealt with. */
interface FindingDecision {
  findings: Finding[];
  /** Absent for a dismissal. */
  fix?: Fix;
  /** Its entry in the history, once it has one. */
  batch?: string;
  isUndone?: boolean;
  /** Present if its files were right already: the history's last entry at the time. */
  unchanged?: { after: string | undefined };
}

export const scenes = new Scenes<{ check: Check; findings: Finding[] }>();

/** One check of a folder and what has been done about it. It outlasts the view, since a check can take a minute. */
export class Review {
  isRunning = false;
  error?: string;
  /** The findings that are left. Absent until the first run ends. */
  open?: Finding[];
  dismissed: Finding[] = [];
  onChange?: () => void;

  private found?: Finding[];
  private verdicts: FindingDecision[] = [];
  private lastTurn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly check: Check,
    private readonly page: Pick<ViewProps, 'folder' | 'directory' | 'actions'>,
  ) {
    onStep(({ batch, direction }) => {
      for (const verdict of this.verdicts)
        if (verdict.batch === batch) verdict.isUndone = direction === 'undo';
      void this.catchUp();
    });
  }

  async run(): Promise<void> {
    if (this.isRunning) return;
    const { folder, directory } = this.page;
    this.isRunning = true;
    this.error = undefined;
    this.publish();
    await this.catchUp();
    const earlier = new Set(this.verdicts);
    const within = directory || undefined;
    try {
      this.found = await (this.check === 'audit'
        ? folder.audit({ within })
        : folder.checkForTraining(within));
      this.verdicts = this.verdicts.filter((verdict) => !earlier.has(verdict));
    } catch (error) {
      this.error = (error as Error).message;
    }
    await this.catchUp();
    this.isRunning = false;
    this.publish();
  }

  /** Learns of findings that were dismissed or brought back anywhere else. */
  catchUp(): Promise<void> {
    return this.inTurn(async () => {
      const dismissed = await this.page.actions.dismissedFindings();
      this.dismissed = dismissed.filter(
        ({ kind }) => (KINDS[kind].isForTraining ?? false) === (this.check !== 'audit'),
      );
      // Once a dismissal is written, the engine says whether it holds.
      this.verdicts = this.verdicts.filter(({ fix, batch, unchanged }) => fix || !(batch ?? unchanged));
      this.publish();
    });
  }

  /** The findings leave at once, and come back if `write` resolves to false. */
  fix(findings: Finding[], fix: Fix, write: () => Promise<boolean>): Promise<void> {
    return this.take({ findings, fix }, write);
  }

  dismiss(findings: Finding[]): Promise<void> {
    return this.take({ findings }, () => this.page.actions.dismissFindings(findings, true));
  }

  async bringBack(findings: Finding[]): Promise<void> {
    await this.take({ findings: [] }, () => this.page.actions.dismissFindings(findings, false));
    await this.findAgain(findings);
  }

  /** Runs the check again for findings that were dealt with before its last run. */
  async findAgain(findings: Finding[]): Promise<void> {
    const ids = new Set(findings.map(({ id }) => id));
    if (ids.size > 0 && !this.found?.some(({ id }) => ids.has(id))) await this.run();
  }

  /** Brings back the last findings, if their fix changed nothing. */
  wayBack(): WayBack | undefined {
    const last = this.verdicts.findLast(({ isUndone }) => !isUndone);
    const go = () => {
      this.verdicts = this.verdicts.filter((other) => other !== last);
      this.publish();
    };
    return last?.unchanged && { title: 'Fix that changed nothing', after: last.unchanged.after, go };
  }

  private async take(verdict: FindingDecision, work: () => Promise<boolean>): Promise<void> {
    const { check, page } = this;
    this.verdicts.push(verdict);
    this.error = undefined;
    this.publish();
    const isDone = await this.inTurn(async () => {
      const before = await lastEntryOf(page.folder);
      const isWritten = await work();
      const after = await lastEntryOf(page.folder);
      if (after === before) verdict.unchanged = { after };
      else verdict.batch = after;
      scenes.keep(verdict.batch, { view: 'audit' }, { check, findings: verdict.findings });
      return isWritten;
    }).catch((error: Error) => {
      this.error = error.message;
    });
    if (!isDone) this.verdicts = this.verdicts.filter((other) => other !== verdict);
    await this.catchUp();
  }

  inTurn<T>(work: () => Promise<T>): Promise<T> {
    const turn = this.lastTurn.then(work);
    this.lastTurn = turn.catch(() => {});
    return turn;
  }

  private publish(): void {
    const standing = this.verdicts.filter(({ isUndone }) => !isUndone);
    const settled = new Set(
      [...standing.flatMap(({ findings }) => findings), ...this.dismissed].map(({ id }) => id),
    );
    const trashed = new Set<string | undefined>(standing.flatMap(({ fix }) => trashedBy(fix)));
    this.open = this.found?.filter(
      ({ id, kind, file, other }) =>
        !settled.has(id) && !trashed.has(file) && !(kind === 'duplicate' && trashed.has(other)),
    );
    this.onChange?.();
  }
}
