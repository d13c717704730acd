import { mediumOf } from '../../../protocol/file-kinds';
import type { Region } from '../../../protocol/reasons';
import { ArrowList } from '../arrow-list';
import { placeOf } from '../boxes';
import { Icon } from '../controls';
import { isPlayKey } from '../gestures';
import type { PageFolder } from '../host';
import { isPlayable, mediumIcons } from '../media';
import { togglePlay } from '../player/playback';
import { span } from '../player/time';
import { Thumbnail } from './thumbnail';

/** Twice the widest that a grid draws one, for dense screens. */
const gridPixels = 192;
/** Enough for a crop of half the picture's width. */
const cropPixels = 2 * gridPixels;

type ThumbnailCell = Pick<Region, 'file'> & Partial<Region>;

interface ThumbnailGridProps {
  folder: PageFolder;
  /** Files, or regions to show as crops: one for each item. */
  items: (string | ThumbnailCell)[];
  label: string;
}

function labelOf({ file, box, moment }: ThumbnailCell): string {
  if (moment) return `Open ${file}, shown at ${span(moment)}`;
  return box ? `Open ${file}, shown at its ${placeOf(box)}` : `Open ${file}`;
}

/** Items that open in the editor at a click. Sounds and clips play in place, and documents go by name. */
export function ThumbnailGrid({ folder, items, label }: ThumbnailGridProps) {
  const cells = items.map((item): ThumbnailCell => (typeof item === 'string' ? { file: item } : item));
  return (
    <ArrowList class="thumbnail-grid" label={label}>
      {cells.map((cell) => {
        const { file, box, moment } = cell;
        const medium = mediumOf(file);
        return (
          <li key={file} class={`of-${medium}`}>
            <button
              type="button"
              title={moment ? `${file}, ${span(moment)}` : file}
              aria-label={labelOf(cell)}
              aria-keyshortcuts={isPlayable(file) ? 'P' : undefined}
              onClick={() => folder.open(file)}
              onKeyDown={(event) => {
                if (!isPlayKey(event)) return;
                event.preventDefault();
                togglePlay(folder, file, moment);
              }}
            >
              {medium === 'document' ? (
                <>
                  <Icon name={mediumIcons.document} />
                  <bdi class="term">{file}</bdi>
                </>
              ) : (
                <Thumbnail {...{ folder, file, moment }} pixels={box ? cropPixels : gridPixels} crop={box} />
              )}
            </button>
          </li>
        );
      })}
    </ArrowList>
  );
}
