/** The gallery's filter, order and thumbnail size. */

import type { SortOrder } from '../../../protocol/workbench';
import { Icon, IconButton, Menu, ReverseButton } from '../../kit/controls';
import { baseName } from '../../kit/media';
import type { ViewProps } from '../views';

export function Filter({ listing }: Pick<ViewProps, 'listing'>) {
  const { where, arrange } = listing;
  return (
    <div class="filter">
      <input
        type="text"
        aria-label="Filter"
        aria-invalid={listing.error !== undefined}
        placeholder="Filter, as in: cat AND NOT dog, uncaptioned"
        spellcheck={false}
        value={where}
        onInput={({ currentTarget }) => arrange({ where: currentTarget.value })}
      />
      {where && <IconButton icon="close" label="Clear Filter" onClick={() => arrange({ where: '' })} />}
    </div>
  );
}

export const cellSizes = [72, 96, 128, 168, 224, 300];

const orders = { name: 'Name', date: 'Date', keywords: 'Keyword count' };

interface ToolbarProps extends Pick<ViewProps, 'listing' | 'actions'> {
  size: number;
  onSize(size: number): void;
}

export function Toolbar({ listing, actions, size, onSize }: ToolbarProps) {
  const { sort, reverse, files, position, arrange } = listing;
  const like = typeof sort === 'object' ? sort.like : files.at(position);
  const sortBy = (order: string) =>
    arrange({ sort: order === 'like' && like ? { like } : (order as SortOrder), reverse: false });

  return (
    <div class="toolbar">
      <Filter listing={listing} />
      <div class="controls">
        <Menu
          label="Sort by"
          value={typeof sort === 'object' ? 'like' : sort}
          options={Object.entries(like ? { ...orders, like: `Likeness to ${baseName(like)}` } : orders)}
          onChange={sortBy}
        />
        <ReverseButton reverse={reverse} onChange={(reverse) => arrange({ reverse })} />
      </div>
      <label class="controls" title="Thumbnail size (+ and -)">
        <Icon name="zoom-in" />
        <input
          type="range"
          aria-label="Thumbnail size"
          max={cellSizes.length - 1}
          value={cellSizes.indexOf(size)}
          onInput={({ currentTarget }) => onSize(cellSizes[currentTarget.valueAsNumber])}
        />
      </label>
      <div class="controls">
        <IconButton icon="sparkle" label="Caption Folder…" onClick={() => actions.run('captionFolder')} />
      </div>
    </div>
  );
}
