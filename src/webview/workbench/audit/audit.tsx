import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Finding } from '../../../protocol/audit';
import { counted } from '../../../protocol/wording';
import type { Check } from '../../../protocol/workbench-page';
import { announce } from '../../kit/announcer';
import { ArrowList } from '../../kit/arrow-list';
import { Button, Failure, Icon, IconButton, Menu } from '../../kit/controls';
import { focusOn, isShortcut, letterOf } from '../../kit/gestures';
import { describeWork } from '../../kit/indexing';
import type { ViewProps } from '../views';
import { Findings, FROM_PICTURE, fixAll, writeFromPictures } from './findings';
import { useReview } from './review';
import { fixOf, sectionsOf } from './rows';
import { TrainingSettings } from './training-settings';
import './audit.css';

const checks: [Check, string][] = [
  ['audit', 'Audit Captions'],
  ['checkForTraining', 'Check for Training'],
];

function placeOf(sections: ReturnType<typeof sectionsOf>, wanted?: string) {
  for (const { title, rows } of sections) {
    const index = rows.findIndex((row) => row.findings.some(({ id }) => id === wanted));
    if (index >= 0) return { title, index };
  }
  return undefined;
}

export function Audit(page: ViewProps) {
  const { review, check, setCheck, undone } = useReview(page);
  const { open, dismissed, isRunning, error } = review;
  const sections = useMemo(() => sectionsOf(open ?? [], dismissed), [open, dismissed]);
  const [picked, setAt] = useState({ title: '', index: 0 });
  // Findings that arrive must not take the place of the one that Enter is about to fix.
  const onShow = useRef<{ arrivals: number; id?: string }>({ arrivals: review.arrivals });
  const kept = onShow.current.arrivals === review.arrivals ? undefined : placeOf(sections, onShow.current.id);
  const at = kept ?? picked;
  const chosen = sections.find(({ title }) => title === at.title);
  // Dismissed findings show only when asked for, or the next Enter would bring one back.
  const section = chosen ?? sections.find(({ areDismissed }) => !areDismissed);
  const index = chosen ? Math.min(at.index, chosen.rows.length - 1) : 0;
  const left = sections.reduce((sum, { rows, areDismissed }) => sum + (areDismissed ? 0 : rows.length), 0);
  const way = section?.areDismissed ? undefined : section?.rows[0].finding.fromPicture;
  const working = check === 'audit' ? 'Auditing captions…' : 'Checking for training…';
  const progress = review.share === undefined ? working : `${working} ${Math.floor(100 * review.share)}%`;

  useLayoutEffect(() => {
    onShow.current = { arrivals: review.arrivals, id: section?.rows[index]?.finding.id };
    if (kept) setAt(kept);
  });

  useLayoutEffect(() => {
    if (isRunning || open) announce(isRunning ? working : counted(left, 'finding'));
  }, [isRunning]);

  async function select(findings: Finding[]): Promise<void> {
    await review.catchUp();
    await review.findAgain(findings);
    const place = placeOf(sectionsOf(review.open ?? [], []), findings.at(0)?.id);
    if (place) setAt(place);
  }
  useLayoutEffect(() => void (undone && select(undone.snapshot.findings)), [undone]);

  function onKeyDown(event: KeyboardEvent): void {
    const { target, shiftKey } = event;
    if (isShortcut(event) || letterOf(event) !== 'k' || sections.length === 0) return;
    if (target instanceof Element && target.matches('input:read-write, select')) return;
    const next = (section ? sections.indexOf(section) : -1) + (shiftKey ? -1 : 1);
    setAt({ title: sections.at(next % sections.length)?.title ?? '', index: 0 });
    event.preventDefault();
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys are those of the controls inside.
    <div class="audit" onKeyDown={onKeyDown}>
      <div class="toolbar">
        <Menu label="Check" value={check} options={checks} onChange={setCheck} />
        <IconButton icon="refresh" label="Run Again" unavailable={isRunning} onClick={() => review.run()} />
        <span class="quiet term tally">{open && (isRunning ? progress : counted(left, 'finding'))}</span>
        {section && way && (
          <Button
            secondary
            label={`${FROM_PICTURE[way]} All…`}
            title={`${FROM_PICTURE[way]} these captions from their pictures, after a preview`}
            onClick={() =>
              writeFromPictures(
                page,
                review,
                section.rows.flatMap(({ findings }) => findings),
              )
            }
          />
        )}
        {section && !section.areDismissed && section.rows.some((row) => fixOf(row)) && (
          <Button
            secondary
            label="Fix All…"
            title={`Fix all under “${section.title}”, after a preview`}
            onClick={() => fixAll(page, review, section.rows, section.title)}
          />
        )}
      </div>
      <ArrowList class="kinds" label="Kinds of finding">
        {sections.map(({ title, icon, rows }) => (
          <li key={title}>
            <button
              type="button"
              title={`${title} (K for the next kind)`}
              aria-pressed={title === section?.title}
              onClick={() => {
                setAt({ title, index: 0 });
                focusOn('[data-autofocus]');
              }}
            >
              <Icon name={icon} />
              {title} <span class="count">{rows.length.toLocaleString('en')}</span>
            </button>
          </li>
        ))}
      </ArrowList>
      <Failure message={error} />
      {section ? (
        <Findings
          {...{ page, review, index, ...section }}
          onSelect={(next) => setAt({ title: section.title, index: next })}
        />
      ) : (
        <div class="empty" tabIndex={-1} data-autofocus>
          {isRunning && <Icon name="loading codicon-modifier-spin" />}
          {isRunning && <p>{progress}</p>}
          {isRunning && (
            <p class="quiet">{describeWork(page.status) ?? 'A large folder can take a minute.'}</p>
          )}
          {!isRunning && open && <Icon name="pass" />}
          {!isRunning && open && <p>Nothing to review.</p>}
        </div>
      )}
      {check === 'checkForTraining' && open && <TrainingSettings {...page} />}
    </div>
  );
}
