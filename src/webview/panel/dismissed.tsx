import type { Item } from '../../protocol/engine';
import { ArrowList } from '../kit/arrow-list';
import { Icon, IconButton, singleClick } from '../kit/buttons';
import type { ItemActions } from '../kit/caption-store';

/** The suggestions that the user has turned down for this picture, folded away. */
export function Dismissed({
  caption,
}: {
  caption: { item: Item } & Pick<ItemActions, 'dismiss' | 'neverSuggest'>;
}) {
  const { dismissed } = caption.item;
  if (dismissed.length === 0) return null;
  return (
    <details class="dismissed">
      <summary class="list-label">
        <Icon name="chevron-down" />
        {dismissed.length} dismissed
      </summary>
      <ArrowList class="rows" label="Dismissed">
        {dismissed.map((term) => (
          <li key={term} class="row">
            <button
              type="button"
              class="row-main"
              title={`Suggest ${term} again`}
              aria-label={`Suggest ${term} again`}
              onClick={singleClick(() => caption.dismiss(term, false))}
            >
              <Icon name="discard" />
              <bdi class="term">{term}</bdi>
            </button>
            <IconButton
              icon="circle-slash"
              label={`Never suggest ${term} in this folder`}
              onClick={singleClick(() => caption.neverSuggest(term))}
            />
          </li>
        ))}
      </ArrowList>
    </details>
  );
}
