import { useRef, useState } from 'preact/hooks';
import { announce } from '../../kit/announcer';
import { isPlayKey, letterOf } from '../../kit/gestures';
import { togglePlay } from '../../kit/player/playback';
import type { ViewProps } from '../view-props';
import { type FindingAction, FindingDetail } from './finding-detail';
import { FindingList } from './finding-list';
import { fixRow, shareKeywords } from './fixing';
import type { Review } from './review';
import { type FindingRow, fixOf, pictureOf } from './rows';

interface FindingsProps {
  page: ViewProps;
  review: Review;
  title: string;
  rows: FindingRow[];
  areDismissed: boolean;
  index: number;
  onSelect(index: number): void;
}

/** The findings of one kind beside the selected one, and the keys that deal with it. */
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
  const forOpen = [
    fix && { label: fix.label, key: 'Enter', isMain: true, act: () => fixRow(page, review, row, kept) },
    { label: 'Dismiss', key: 'D', act: dismiss },
    kept && { label: 'Share Keywords', key: 'S', act: () => shareKeywords(page, review, copies) },
    picture && { label: 'Caption', key: 'C', act: () => go({ view: 'caption', file: picture }) },
    path && { label: 'Open File', key: 'O', act: () => folder.open(path) },
  ];
  const choices: FindingAction[] = areDismissed
    ? [{ label: 'Bring Back', key: 'Enter', isMain: true, act: () => review.bringBack(findings) }]
    : forOpen.flatMap((choice) => choice || []);

  function onKeyDown(event: KeyboardEvent): void {
    const { target, key, altKey, ctrlKey, metaKey, repeat } = event;
    if (altKey || ctrlKey || metaKey || !(target instanceof Element) || target.matches('input:read-write'))
      return;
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

  const onAdd = (add: string[]) => folder.write([{ files: copies, add }]);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys are those of the list and buttons inside.
    <div class="findings" onKeyDown={onKeyDown}>
      <FindingList label={title} element={list} {...{ folder, rows, index, onSelect }} />
      <FindingDetail {...{ folder, revision, actions, row, choices, kept, onKeep, onAdd }} />
    </div>
  );
}
