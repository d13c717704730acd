import { useState } from 'preact/hooks';
import { messageOf, quoted } from '../../../protocol/wording';
import { Button, Failure } from '../../kit/controls';
import { focusOn, letterOf } from '../../kit/gestures';
import { PictureGrid } from '../../kit/grid/picture-grid';
import { useKept } from '../../kit/host';
import { headingNoun, noun } from '../../kit/media';
import { CoverageNote } from '../search/coverage';
import { useTextTrial } from '../search/use-text-trial';
import { textOf } from '../use-listing';
import type { ViewProps } from '../views';
import { Inspector, useMarks } from './inspector';
import { useSelectionActions } from './selection';
import { cellSizes, Toolbar } from './toolbar';
import './gallery.css';

/** Says that the gallery is sorted by a text, which hides nothing, and leads on to feedback. */
function TextOrder({ text, ...props }: ViewProps & { text: string }) {
  const { listing, go } = props;
  return (
    <>
      <div class="toolbar note">
        <span class="quiet">
          The {listing.reverse ? 'worst' : 'best'} matches for <bdi>{quoted(text)}</bdi> come first. The rest
          follow.
        </span>
        <Button secondary label="Refine in Search" onClick={() => go({ view: 'search', search: { text } })} />
        <Button secondary label="Sort by Name" onClick={() => listing.arrange({ sort: 'name' })} />
      </div>
      <CoverageNote {...props} />
    </>
  );
}

export function Gallery(props: ViewProps) {
  const { folder, revision, status, listing, go } = props;
  const { files, position, where } = listing;
  const [size, setSize] = useKept('cell size', 128);
  const { marksOf, onView } = useMarks(folder, revision);
  const actions = useSelectionActions(props);
  const resize = (steps: number) => setSize(cellSizes[cellSizes.indexOf(size) + steps] ?? size);

  const text = textOf(listing.sort);
  const [refusal, setRefusal] = useState<{ where: string; message: string }>();
  const { begin, isUnderWay } = useTextTrial(folder, [where, listing.sort]);
  /** A filter is exact, because it selects what is edited. Plain words therefore only sort. */
  async function searchByFilter(): Promise<void> {
    try {
      if (!(await begin(where))) return;
      listing.select([]);
      listing.arrange({ where: '', sort: { text: where.trim() }, reverse: false });
      focusOn('.picture-grid');
    } catch (error) {
      setRefusal({ where, message: messageOf(error) });
    }
  }

  const gridKeys: Record<string, (() => void) | undefined> = {
    Delete: () => actions.relocate('trash'),
    m: () => actions.relocate('folder'),
    r: () => actions.setReviewed(true),
    u: () => actions.setReviewed(false),
    l: () => files.length > 0 && listing.arrange({ sort: { like: files[position] }, reverse: false }),
    f: actions.findSimilar,
    k: () => focusOn('.inspector input'),
    '/': () => focusOn('.filter input'),
    '+': () => resize(1),
    '=': () => resize(1),
    '-': () => resize(-1),
  };

  function actionFor(event: KeyboardEvent): (() => void) | undefined {
    const { key, ctrlKey, metaKey, altKey, target } = event;
    if (event.defaultPrevented || event.isComposing || altKey) return undefined;
    if ((ctrlKey || metaKey) && !event.shiftKey && letterOf(event) === 'f') return gridKeys['/'];
    if (!(target instanceof Element)) return undefined;
    if (target.matches('.filter input') && key === 'Enter' && event.shiftKey) return searchByFilter;
    if (!target.matches('.picture-grid')) {
      const leavesFilter = target.matches('.filter input') && (key === 'Enter' || key === 'ArrowDown');
      return key === 'Escape' || leavesFilter ? () => focusOn('.picture-grid') : undefined;
    }
    // A Mac's keyboard has no Delete key, and the Finder uses this.
    if (metaKey && key === 'Backspace') return gridKeys.Delete;
    return ctrlKey || metaKey ? undefined : gridKeys[letterOf(event) ?? key];
  }

  function onKeyDown(event: KeyboardEvent): void {
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    if (!event.repeat) action();
  }

  const isSearching = listing.loading || !status || status.phase === 'scanning';
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys come from the controls inside.
    <div class="gallery" onKeyDown={onKeyDown}>
      <Toolbar
        listing={listing}
        size={size}
        onSize={setSize}
        onSearch={searchByFilter}
        actions={props.actions}
      />
      <Failure message={refusal?.where === where ? refusal.message : listing.error} />
      {text && <TextOrder {...props} text={text} />}
      <div class="panes">
        <div class="pictures">
          <PictureGrid
            {...{ folder, files, size, position, marksOf, onView }}
            label={headingNoun()}
            selection={listing.selection}
            onSelect={listing.select}
            onMove={listing.setCurrent}
            onOpen={(file) => go({ view: 'caption', file })}
          />
          {files.length === 0 && !isSearching && (
            <div class="empty">
              <p class="quiet">
                {where.trim() ? `No ${noun()} matches the filter.` : `This folder has no ${noun()}s.`}
              </p>
              {where.trim() && (
                <Button
                  label={isUnderWay ? 'Searching…' : 'Search in Plain Words'}
                  onClick={searchByFilter}
                />
              )}
            </div>
          )}
        </div>
        <Inspector {...props} selectionActions={actions} />
      </div>
    </div>
  );
}
