/** Beside the gallery: the selection's actions, and the legend of the marks on the cells. */
import { counted } from '../../../protocol/wording';
import { Icon, IconButton, singleClick } from '../../kit/controls';
import { DraftNotes } from '../../kit/input/draft-notes';
import { capital, hasPlayable, isPlayable, noun } from '../../kit/media';
import { Player } from '../../kit/player/player';
import type { ViewProps } from '../view-props';
import { GroupKeywords } from './group-keywords';
import { draftMark, uncaptionedMark, unreviewedMark } from './use-marks';
import type { SelectionActions } from './use-selection-actions';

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
