/** The list of one kind's findings, the keys that deal with them, and the writing of their fixes. */

import type { RefObject } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Finding, Fix } from '../../../protocol/audit';
import { counted } from '../../../protocol/wording';
import { announce } from '../../kit/announcer';
import { Icon } from '../../kit/controls';
import { isPlayKey, isShortcut, letterOf, rowAfterKey } from '../../kit/gestures';
import { Thumbnail } from '../../kit/grid/thumbnail';
import type { PageFolder } from '../../kit/host';
import { noun } from '../../kit/media';
import { togglePlay } from '../../kit/player/playback';
import type { ViewProps } from '../views';
import { type FindingAction, FindingDetail } from './finding-detail';
import { editFor, inheritanceOf } from './inheritance';
import type { Review } from './review';
import { type FindingRow, fixOf, headingOf, jointFix, KINDS, pictureOf, trashedBy } from './rows';

async function write(page: ViewProps, rows: FindingRow[], fix: Fix): Promise<boolean> {
  if ('edits' in fix) return (await page.folder.write(fix.edits)).taken;
  if ('repair' in fix) return page.actions.repair(rows.flatMap(({ findings }) => findings));
  return trashCopies(page, rows, fix.trash);
}

/** Trashes nothing until each kept copy has what only the others say. */
async function trashCopies(
  { folder, actions }: ViewProps,
  rows: FindingRow[],
  trash: string[],
): Promise<boolean> {
  // This rejects if a copy has gone since the audit: it may be the one to keep.
  const items = await folder.items(rows.flatMap(({ copies }) => copies));
  const itemOf = new Map(items.map((item) => [item.file, item]));
  const trashed = new Set(trash);
  const edits = rows.map(({ copies }) => {
    const group = copies.flatMap((file) => itemOf.get(file) ?? []);
    const kept = group.find(({ file }) => !trashed.has(file));
    return kept ? inheritanceOf(kept, group).map(editFor) : [];
  });
  let latest: string | undefined;
  // One batch can set an item's sentences in only one language.
  for (let round = 0; edits.some(({ length }) => length > round); round++) {
    const { taken, batch } = await folder.write(edits.flatMap((own) => own[round] ?? []));
    if (!taken) return false;
    latest = batch ?? latest;
  }
  return actions.relocate(trash, 'trash', latest);
}

/** `kept` is the near-duplicate that stays. */
function fixRow(page: ViewProps, review: Review, row: FindingRow, kept?: string): void {
  const fix = fixOf(row, kept);
  announce(fix?.label ?? 'This finding has no fix of one step.');
  if (fix) void review.fix(row.findings, fix, () => write(page, [row], fix));
}

/** As one batch, which the user sees first. `title` names the kind. */
export async function fixAll(
  page: ViewProps,
  review: Review,
  all: FindingRow[],
  title: string,
): Promise<void> {
  const joint = jointFix(all);
  if (!joint) return;
  const { rows, fix } = joint;
  const findings = rows.flatMap((row) => row.findings);
  if ('edits' in fix) return review.fix(findings, fix, () => page.actions.preview(title, fix.edits));

  const trashed = trashedBy(fix);
  const question =
    'trash' in fix
      ? `move ${counted(trashed.length, 'file')} to the trash?${rows[0].copies.length > 0 ? ' The kept copies gain what only these say.' : ''}`
      : `fix ${counted(findings.length, 'finding')}?`;
  const files = 'trash' in fix ? trashed : findings.map(({ file, fix }) => `${file}: ${fix?.label}`);
  if (await page.actions.confirmFiles(`${title}: ${question}`, files))
    await review.fix(findings, fix, () => write(page, rows, fix));
}

export const FROM_PICTURE = { write: 'Write', finish: 'Finish', replace: 'Rewrite' };

export const writeFromPictures = (page: ViewProps, review: Review, findings: Finding[]) =>
  review.rewrite(findings, () => page.actions.writeFromPictures(findings));

/** Gives each near-duplicate the keywords that any of them has. */
async function shareKeywords({ folder }: ViewProps, review: Review, copies: string[]): Promise<void> {
  await review.fix([], { edits: [] }, async () => {
    const add = [...new Set((await folder.items(copies)).flatMap(({ keywords }) => keywords))];
    const { taken: isShared } = await folder.write([{ files: copies, add }]);
    if (isShared) announce(`${counted(copies.length, noun())} share ${counted(add.length, 'keyword')}.`);
    return isShared;
  });
}

const ROW_PIXELS = 52;

interface FindingListProps {
  folder: PageFolder;
  label: string;
  rows: FindingRow[];
  index: number;
  element: RefObject<HTMLDivElement | null>;
  onSelect(index: number): void;
}

/** Draws only the rows in view, and the selected one. */
function FindingList({ folder, label, rows, index, element, onSelect }: FindingListProps) {
  const id = useId();
  const [top, setTop] = useState(0);
  const first = Math.max(0, Math.floor(top / ROW_PIXELS) - 2);
  const inView = Array.from({ length: Math.ceil(screen.height / ROW_PIXELS) + 4 }, (_, at) => first + at);
  const drawn = [...new Set([...inView, index])].filter((at) => rows[at]).sort((a, b) => a - b);

  useLayoutEffect(() => {
    document.getElementById(`${id}-${index}`)?.scrollIntoView({ block: 'nearest' });
  }, [index, label]);

  function onKeyDown(event: KeyboardEvent): void {
    const page = Math.floor((element.current?.clientHeight ?? 0) / ROW_PIXELS);
    const next = rowAfterKey(event.key, index, page, rows.length);
    if (next === undefined || isShortcut(event)) return;
    event.preventDefault();
    onSelect(next);
  }

  return (
    <div
      ref={element}
      class="finding-list"
      role="listbox"
      aria-label={label}
      aria-activedescendant={rows[index] && `${id}-${index}`}
      tabIndex={0}
      data-autofocus
      style={{ '--row': `${ROW_PIXELS}px`, '--rows': rows.length }}
      onScroll={({ currentTarget }) => setTop(currentTarget.scrollTop)}
      onKeyDown={onKeyDown}
    >
      {drawn.map((at) => {
        const row = rows[at];
        const picture = pictureOf(row);
        return (
          // biome-ignore lint/a11y/useFocusableInteractive: the list keeps the focus, and names its active option.
          <div
            key={row.finding.id}
            id={`${id}-${at}`}
            role="option"
            aria-selected={at === index}
            aria-posinset={at + 1}
            aria-setsize={rows.length}
            style={{ top: `${at * ROW_PIXELS}px` }}
            onMouseDown={() => onSelect(at)}
          >
            {picture ? (
              <Thumbnail folder={folder} file={picture} pixels={96} />
            ) : (
              <span class="thumbnail">
                <Icon name={KINDS[row.finding.kind].icon} />
              </span>
            )}
            <bdi class="term">{headingOf(row)}</bdi>
            <span class="term reason">{row.finding.reason}</span>
          </div>
        );
      })}
    </div>
  );
}

interface FindingsProps {
  page: ViewProps;
  review: Review;
  title: string;
  rows: FindingRow[];
  areDismissed: boolean;
  index: number;
  onSelect(index: number): void;
}

export function Findings({ page, review, title, rows, areDismissed, index, onSelect }: FindingsProps) {
  const { folder, revision, actions, go } = page;
  const list = useRef<HTMLDivElement>(null);
  const row = rows[index];
  const { finding, findings, copies } = row;
  const [picked, onKeep] = useState('');
  const kept = copies.includes(picked) ? picked : copies[0];
  const picture = kept ?? pictureOf(row);
  const fix = fixOf(row, kept);
  const { path } = finding;

  function dismiss(): void {
    announce('Dismissed.');
    void review.dismiss(findings);
  }
  const writeAltText = () => review.fix(findings, { edits: [] }, () => actions.writeAltText(finding));
  const forOpen = [
    fix && { label: fix.label, key: 'Enter', isMain: true, act: () => fixRow(page, review, row, kept) },
    finding.kind === 'alt text' && {
      label: 'Write Alt Text…',
      key: 'Enter',
      isMain: true,
      act: writeAltText,
    },
    finding.fromPicture && {
      label: `${FROM_PICTURE[finding.fromPicture]} from the Picture…`,
      key: fix ? 'W' : 'Enter',
      isMain: !fix,
      act: () => writeFromPictures(page, review, findings),
    },
    { label: 'Dismiss', key: 'D', act: dismiss },
    kept && { label: 'Share Keywords', key: 'S', act: () => shareKeywords(page, review, copies) },
    picture && { label: 'Caption', key: 'C', act: () => go({ view: 'caption', file: picture }) },
    path && { label: 'Open File', key: 'O', act: () => folder.open(path) },
  ];
  const choices: FindingAction[] = areDismissed
    ? [{ label: 'Bring Back', key: 'Enter', isMain: true, act: () => review.bringBack(findings) }]
    : forOpen.flatMap((choice) => choice || []);

  function onKeyDown(event: KeyboardEvent): void {
    const { target, key, repeat } = event;
    if (isShortcut(event) || !(target instanceof Element) || target.matches('input:read-write')) return;
    const side = target === list.current && kept ? ['ArrowLeft', '', 'ArrowRight'].indexOf(key) : -1;
    if (side >= 0) {
      const next = copies[(copies.indexOf(kept) + side - 1 + copies.length) % copies.length];
      onKeep(next);
      announce(`Keep ${next}`);
    }
    if (picture && !event.defaultPrevented && isPlayKey(event)) togglePlay(folder, picture);
    const name = key === 'Delete' ? 'D' : (letterOf(event)?.toUpperCase() ?? key);
    const isButtonPress = key === 'Enter' && target.matches('button');
    const choice = isButtonPress ? undefined : choices.find((other) => other.key === name);
    if (choice || side >= 0) event.preventDefault();
    // Holding a key down must not clear a whole list.
    if (!repeat) choice?.act();
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys are those of the list and buttons inside.
    <div class="findings" onKeyDown={onKeyDown}>
      <FindingList label={title} element={list} {...{ folder, rows, index, onSelect }} />
      <FindingDetail {...{ folder, revision, actions, row, choices, kept, onKeep }} />
    </div>
  );
}
