/** Beside the gallery: the selection's actions, and the marks on the cells with their legend. */

import { useMemo, useState } from 'preact/hooks';
import { isUncaptioned } from '../../../protocol/editing';
import type { Item } from '../../../protocol/engine';
import { counted } from '../../../protocol/wording';
import { Icon, IconButton, singleClick } from '../../kit/controls';
import type { Badge } from '../../kit/grid/picture-grid';
import { usePacedAnswer } from '../../kit/hooks';
import type { PageFolder } from '../../kit/host';
import { DraftNotes } from '../../kit/input/draft-notes';
import { useDrafts } from '../../kit/input/drafts';
import { capital, hasPlayable, isPlayable, noun } from '../../kit/media';
import { Player } from '../../kit/player/player';
import type { ViewProps } from '../views';
import { GroupKeywords, type SelectionActions } from './selection';

const uncaptionedMark: Badge = { icon: 'circle-large', label: 'uncaptioned' };
const unreviewedMark: Badge = { icon: 'eye', label: 'unreviewed', tone: 'warning' };
const draftMark: Badge = { icon: 'edit', label: 'with a draft', tone: 'warning' };

const marksFor = (item: Item) => [
  ...(isUncaptioned(item) ? [uncaptionedMark] : []),
  ...(item.unreviewed ? [unreviewedMark] : []),
];

/** The marks of the cells in view. A question for every frame of a scroll would pile up on a slow connection. */
export function useMarks(folder: PageFolder, revision: number) {
  const [inView, onView] = useState<string[]>([]);
  const version = useMemo(() => [inView, revision], [inView, revision]);
  const { value } = usePacedAnswer(
    async () => new Map((await folder.items(inView)).map((item) => [item.file, marksFor(item)])),
    [folder],
    version,
  );
  const drafts = useDrafts(folder, revision).all();
  const drafted = useMemo(
    () => new Set(drafts.flatMap(({ files }) => files)),
    [drafts.map(({ id, files }) => id + files[0]).join()],
  );
  const marksOf = (file: string) => [...(value?.get(file) ?? []), ...(drafted.has(file) ? [draftMark] : [])];
  return { onView, marksOf };
}

const keys = [
  ['Enter', 'Caption one by one'],
  ['Ctrl+A', 'Select all'],
  ['K', 'Add keywords'],
  ['F', 'Find similar'],
  ['L', 'Sort by likeness'],
  ['M', 'Move to a folder'],
  ['Delete', 'Move to the trash'],
];

export function Inspector(props: ViewProps & { selectionActions: SelectionActions }) {
  const { folder, revision, listing, actions, selectionActions } = props;
  const { files, selection } = listing;
  const { relocate, setReviewed } = selectionActions;
  const all = counted(files.length, noun());

  if (selection.length === 0) {
    return (
      <aside class="inspector" aria-label="Selection">
        <h2 class="term">{all}</h2>
        <p class="hint">Select {noun()}s to see their keywords, and to change them all at once.</p>
        <DraftNotes folder={folder} />
        <dl class="legend quiet">
          {[uncaptionedMark, unreviewedMark, draftMark].map(({ icon, label }) => [
            <dt key={icon}>
              <Icon name={icon} />
            </dt>,
            <dd key={label}>{capital(label)}</dd>,
          ])}
          {[...(hasPlayable() ? [['P', 'Play or pause']] : []), ...keys].map(([key, meaning]) => [
            <dt key={key}>
              <kbd>{key}</kbd>
            </dt>,
            <dd key={meaning}>{meaning}</dd>,
          ])}
        </dl>
      </aside>
    );
  }

  const title = selection.length === 1 ? selection[0] : `${selection.length.toLocaleString('en')} of ${all}`;
  return (
    <aside class="inspector" aria-label="Selection">
      <h2 class="term" title={title}>
        <bdi>{title}</bdi>
      </h2>
      <div class="actions">
        <IconButton icon="check" label="Mark as Reviewed (R)" onClick={() => setReviewed(true)} />
        <IconButton icon="eye" label="Mark as Unreviewed (U)" onClick={() => setReviewed(false)} />
        <IconButton
          icon="edit"
          label="Edit Captions…"
          onClick={() => actions.run('editCaptions', selection)}
        />
        <IconButton
          icon="export"
          label="Export Captions…"
          onClick={() => actions.run('exportCaptions', selection)}
        />
        <IconButton icon="search" label="Find Similar (F)" onClick={selectionActions.findSimilar} />
        <IconButton icon="folder" label="Move to Folder… (M)" onClick={() => relocate('folder')} />
        <IconButton
          icon="trash"
          label="Move to Trash (Delete)"
          onClick={singleClick(() => relocate('trash'))}
        />
      </div>
      {selection.length === 1 && isPlayable(selection[0]) && (
        <Player {...{ folder, revision }} file={selection[0]} pixels={512} />
      )}
      <GroupKeywords {...props} change={selectionActions.change} />
    </aside>
  );
}
