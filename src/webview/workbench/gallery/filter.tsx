import { IconButton } from '../../kit/buttons';
import type { ViewProps } from '../view-props';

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
