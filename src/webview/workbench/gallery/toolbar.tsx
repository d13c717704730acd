/** The gallery's filter, order and thumbnail size. */

import { quoted } from '../../../protocol/wording';
import type { SortOrder } from '../../../protocol/workbench';
import { Icon, IconButton, Menu, ReverseButton } from '../../kit/controls';
import { baseName } from '../../kit/media';
import { likeOf, textOf } from '../use-listing';
import type { ViewProps } from '../views';

/** With `onSearch`, what was typed can also be taken as plain words. */
export function Filter({ listing, onSearch }: Pick<ViewProps, 'listing'> & { onSearch?(): void }) {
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
      {onSearch && where.trim() && (
        <IconButton icon="search" label="Search in Plain Words (Shift+Enter)" onClick={onSearch} />
      )}
      {where && <IconButton icon="close" label="Clear Filter" onClick={() => arrange({ where: '' })} />}
    </div>
  );
}

export const cellSizes = [72, 96, 128, 168, 224, 300];

const orders = { name: 'Name', date: 'Date', keywords: 'Keyword count' };

interface ToolbarProps extends Pick<ViewProps, 'listing' | 'actions'> {
  size: number;
  onSize(size: number): void;
  onSearch(): void;
}

export function Toolbar({ listing, actions, size, onSize, onSearch }: ToolbarProps) {
  const { sort, reverse, files, position, arrange } = listing;
  const like = likeOf(sort) ?? files.at(position);
  const text = textOf(sort);
  const titles = {
    ...orders,
    ...(like && { like: `Likeness to ${baseName(like)}` }),
    ...(text && { text: `Match with ${quoted(text)}` }),
  };
  const sortBy = (order: string) =>
    arrange({ sort: order === 'like' && like ? { like } : (order as SortOrder), reverse: false });

  return (
    <div class="toolbar">
      <Filter listing={listing} onSearch={onSearch} />
      <div class="controls">
        <Menu
          label="Sort by"
          value={typeof sort === 'object' ? Object.keys(sort)[0] : sort}
          options={Object.entries(titles)}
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
