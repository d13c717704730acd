import type { SortOrder } from '../../../protocol/workbench';
import { Icon, IconButton } from '../../kit/buttons';
import type { ViewProps } from '../view-props';
import { Filter } from './filter';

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
        <select
          aria-label="Sort by"
          title="Sort by"
          value={typeof sort === 'object' ? 'like' : sort}
          onChange={({ currentTarget }) => sortBy(currentTarget.value)}
        >
          {Object.entries(orders).map(([order, title]) => (
            <option key={order} value={order}>
              {title}
            </option>
          ))}
          {like && <option value="like">Likeness to {like.split('/').at(-1)}</option>}
        </select>
        <IconButton
          icon={reverse ? 'arrow-up' : 'arrow-down'}
          label={reverse ? 'Restore Order' : 'Reverse Order'}
          onClick={() => arrange({ reverse: !reverse })}
        />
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
