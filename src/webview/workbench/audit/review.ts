/** The state of the Audit view: a check's findings, and what the user has decided about them. */

import pLimit from 'p-limit';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import type { Finding, Fix } from '../../../protocol/audit';
import type { CallProgress } from '../../../protocol/calls';
import type { Check, Place } from '../../../protocol/workbench-page';
import { type LocalUndo, lastEntryOf, onStep, useViewHistory } from '../../kit/history';
import { useRedraw } from '../../kit/hooks';
import { useKept } from '../../kit/host';
import { ViewSnapshots } from '../reveal-undo';
import type { ViewProps } from '../views';
import { KINDS, trashedBy } from './rows';

const SHOWN_EVERY_MS = 1500;

/** A page is about one folder for as long as it lives. */
const reviews = new Map<Check, Review>();
const handledPlaces = new WeakSet<Place>();

/** The check on show. It runs when first shown, and again when a command asks for it. */
export function useReview(props: ViewProps) {
  const { place, revision } = props;
  const [chosen, setCheck] = useKept<Check>('check', 'audit');
  const asked = handledPlaces.has(place) ? undefined : place.check;
  const stepped = useMemo(() => snapshots.take(place), [place]);
  const check = asked ?? (handledPlaces.has(place) ? undefined : stepped?.snapshot.check) ?? chosen;
  const review = reviews.get(check) ?? new Review(check, props);
  reviews.set(check, review);
  const redraw = useRedraw();

  useLayoutEffect(() => {
    review.onChange = redraw;
    handledPlaces.add(place);
    setCheck(check);
    if (asked || !review.open) void review.run();
  }, [review, place]);
  useLayoutEffect(() => void review.catchUp(), [review, revision]);
  useViewHistory({ enqueue: review.enqueue, localUndo: review.localUndo() });

  const undone = stepped?.direction === 'undo' ? stepped : undefined;
  return { review, check, setCheck, undone };
}

interface FindingDecision {
  findings: Finding[];
  /** Absent for a dismissal. */
  fix?: Fix;
  /** Its entry in the history, once it has one. */
  batch?: string;
  isUndone?: boolean;
  /** Set if the fix changed no file. `after` is the history's last entry at that time. */
  unchanged?: { after: string | undefined };
}

const snapshots = new ViewSnapshots<{ check: Check; findings: Finding[] }>();

/** One check of a folder and what has been done about it. It outlasts the view, since a check can take a minute. */
export class Review {
  isRunning = false;
  error?: string;
  /** The share of the captions that the running audit has checked. */
  share?: number;
  /** Grows when findings arrive during a first run, and when the answer puts them in order. */
  arrivals = 0;
  /** The findings that are left. Absent until the first run has found some, or has ended. */
  open?: Finding[];
  dismissed: Finding[] = [];
  onChange?: () => void;
  /** Decisions, and the steps that undo them, are written one at a time. */
  readonly enqueue = pLimit(1);

  private found?: Finding[];
  private decisions: FindingDecision[] = [];

  constructor(
    private readonly check: Check,
    private readonly page: Pick<ViewProps, 'folder' | 'directory' | 'actions'>,
  ) {
    onStep(({ batch, direction }) => {
      for (const decision of this.decisions)
        if (decision.batch === batch) decision.isUndone = direction === 'undo';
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
    const earlier = new Set(this.decisions);
    const within = directory || undefined;
    const { arrivals } = this;
    try {
      this.found = await (this.check === 'audit' ? this.audit(within) : folder.checkForTraining(within));
      this.decisions = this.decisions.filter((decision) => !earlier.has(decision));
      if (this.arrivals > arrivals) {
        this.arrivals++;
        this.publish();
      }
    } catch (error) {
      this.error = (error as Error).message;
    }
    await this.catchUp();
    this.isRunning = false;
    this.publish();
  }

  /** Learns of findings that were dismissed or brought back anywhere else. */
  catchUp(): Promise<void> {
    return this.enqueue(async () => {
      const dismissed = await this.page.actions.dismissedFindings();
      this.dismissed = dismissed.filter(
        ({ kind }) => (KINDS[kind].isForTraining ?? false) === (this.check !== 'audit'),
      );
      // A dismissal that has been written is dropped here, since the engine's list now says whether it holds.
      this.decisions = this.decisions.filter(({ fix, batch, unchanged }) => fix || !(batch ?? unchanged));
      this.publish();
    });
  }

  /** The findings leave at once, and come back if `write` resolves to false. */
  fix(findings: Finding[], fix: Fix, write: () => Promise<boolean>): Promise<void> {
    return this.take({ findings, fix }, write);
  }

  /** A model may write only some of the captions, so the check runs again to see which findings are left. */
  async rewrite(findings: Finding[], write: () => Promise<void>): Promise<void> {
    await this.take({ findings }, () => write().then(() => false));
    await this.run();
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
  localUndo(): LocalUndo | undefined {
    const last = this.decisions.findLast(({ isUndone }) => !isUndone);
    const go = () => {
      this.decisions = this.decisions.filter((other) => other !== last);
      this.publish();
    };
    return last?.unchanged && { title: 'Fix that changed nothing', after: last.unchanged.after, go };
  }

  /** A first run shows its findings as they come. A later one leaves the earlier findings up until it ends. */
  private async audit(within?: string): Promise<Finding[]> {
    const isFirst = !this.found;
    const early: Finding[] = [];
    const onProgress = (update: CallProgress) => {
      if (!('findings' in update)) return;
      if (isFirst) early.push(...update.findings);
      if (update.checked?.total) this.share = update.checked.done / update.checked.total;
    };
    const timer = setInterval(() => {
      if (early.length <= (this.found?.length ?? 0)) return this.onChange?.();
      this.found = [...early];
      this.arrivals++;
      this.publish();
    }, SHOWN_EVERY_MS);
    try {
      return await this.page.folder.audit({ within, onProgress });
    } finally {
      clearInterval(timer);
      this.share = undefined;
    }
  }

  private async take(decision: FindingDecision, work: () => Promise<boolean>): Promise<void> {
    const { check, page } = this;
    this.decisions.push(decision);
    this.error = undefined;
    this.publish();
    const isDone = await this.enqueue(async () => {
      const before = await lastEntryOf(page.folder);
      const isWritten = await work();
      const after = await lastEntryOf(page.folder);
      if (after === before) decision.unchanged = { after };
      else decision.batch = after;
      snapshots.keep(decision.batch, { view: 'audit' }, { check, findings: decision.findings });
      return isWritten;
    }).catch((error: Error) => {
      this.error = error.message;
    });
    if (!isDone) this.decisions = this.decisions.filter((other) => other !== decision);
    await this.catchUp();
  }

  private publish(): void {
    const inForce = this.decisions.filter(({ isUndone }) => !isUndone);
    const settled = new Set(
      [...inForce.flatMap(({ findings }) => findings), ...this.dismissed].map(({ id }) => id),
    );
    const trashed = new Set<string | undefined>(inForce.flatMap(({ fix }) => trashedBy(fix)));
    this.open = this.found?.filter(
      ({ id, kind, file, other }) =>
        !settled.has(id) && !trashed.has(file) && !(kind === 'duplicate' && trashed.has(other)),
    );
    this.onChange?.();
  }
}
