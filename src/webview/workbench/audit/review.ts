import type { Finding, Fix } from '../../../protocol/audit';
import type { Check } from '../../../protocol/audit-page';
import type { ViewProps } from '../view-props';
import { KINDS } from './kinds';
import { trashedBy } from './rows';

/** Findings that the user has dealt with. */
interface Step {
  findings: Finding[];
  /** Absent for a dismissal. */
  fix?: Fix;
  /** The number of the change that a fix made, once it has. */
  change?: number;
}

/** One check of a folder and what has been done about it. It outlasts the view, since a check can take a minute. */
export class Review {
  isRunning = false;
  error?: string;
  /** The findings that are left. Absent until the first run ends. */
  open?: Finding[];
  dismissed: Finding[] = [];
  onChange?: () => void;

  private found?: Finding[];
  private steps: Step[] = [];
  private lastTurn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly check: Check,
    private readonly page: Pick<ViewProps, 'folder' | 'directory' | 'actions'>,
  ) {}

  async run(): Promise<void> {
    if (this.isRunning) return;
    const { folder, directory, actions } = this.page;
    this.isRunning = true;
    this.error = undefined;
    this.publish();
    await this.catchUp();
    const earlier = new Set(this.steps);
    const dismissed = new Set(this.dismissed.map(({ id }) => id));
    const within = directory || undefined;
    try {
      this.found = await (this.check === 'audit'
        ? folder.audit({ within })
        : folder.checkForTraining(within));
      this.steps = this.steps.filter((step) => !earlier.has(step));
      // The panel, too, can bring back a dismissed keyword.
      const revived = this.found.filter(({ id }) => dismissed.has(id));
      if (revived.length > 0) await actions.dismissFindings(revived, false);
    } catch (error) {
      this.error = (error as Error).message;
    }
    await this.catchUp();
    this.isRunning = false;
    this.publish();
  }

  /** Learns of fixes that were undone, and findings that were dismissed, from anywhere in the editor. */
  catchUp(): Promise<void> {
    return this.inTurn(async () => {
      const { actions } = this.page;
      const [standing, dismissed] = await Promise.all([
        actions.standingChanges(),
        actions.dismissedFindings(),
      ]);
      this.dismissed = dismissed.filter(
        ({ kind }) => (KINDS[kind].isForTraining ?? false) === (this.check !== 'audit'),
      );
      this.steps = this.steps.filter(({ change }) => change === undefined || standing.includes(change));
      this.publish();
    });
  }

  /** The findings leave at once, and come back if `write` resolves to false. */
  fix(findings: Finding[], fix: Fix, write: () => Promise<boolean>): Promise<void> {
    const { actions } = this.page;
    const step: Step = { findings, fix };
    return this.take(step, async () => {
      const before = await actions.standingChanges();
      const written = await write();
      step.change = (await actions.standingChanges()).find((change) => !before.includes(change));
      return written;
    });
  }

  dismiss(findings: Finding[]): Promise<void> {
    return this.take({ findings }, () => this.page.actions.dismissFindings(findings, true));
  }

  async bringBack(findings: Finding[]): Promise<void> {
    if (!(await this.inTurn(() => this.page.actions.dismissFindings(findings, false)))) return;
    const ids = new Set(findings.map(({ id }) => id));
    this.steps = this.steps.filter((step) => step.fix || !step.findings.some(({ id }) => ids.has(id)));
    await this.catchUp();
    // It was dismissed before the last run.
    if (!this.found?.some(({ id }) => ids.has(id))) void this.run();
  }

  /** Takes back the last dismissal or change. Resolves to the findings of the last step, if there was one. */
  async undo(): Promise<Finding[]> {
    await this.lastTurn;
    const last = this.steps.at(-1);
    if (last && !last.fix) await this.bringBack(last.findings);
    // Its files were right already, so an undo in the editor would take back something else.
    else if (last && last.change === undefined) this.steps.pop();
    else await this.inTurn(() => this.page.actions.undo());
    await this.catchUp();
    return last?.findings ?? [];
  }

  private async take(step: Step, work: () => Promise<boolean>): Promise<void> {
    this.steps.push(step);
    this.error = undefined;
    this.publish();
    const isDone = await this.inTurn(work).catch((error: Error) => {
      this.error = error.message;
    });
    if (!isDone) this.steps = this.steps.filter((other) => other !== step);
    await this.catchUp();
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const turn = this.lastTurn.then(work);
    this.lastTurn = turn.catch(() => {});
    return turn;
  }

  private publish(): void {
    const settled = new Set(
      [...this.steps.flatMap(({ findings }) => findings), ...this.dismissed].map(({ id }) => id),
    );
    const trashed = new Set<string | undefined>(this.steps.flatMap(({ fix }) => trashedBy(fix)));
    this.open = this.found?.filter(
      ({ id, kind, file, other }) =>
        !settled.has(id) && !trashed.has(file) && !(kind === 'duplicate' && trashed.has(other)),
    );
    this.onChange?.();
  }
}
