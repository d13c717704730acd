import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Box } from '../../protocol/reasons';
import { ArrowList } from './arrow-list';
import { boxStyle, placeOf } from './boxes';
import { Icon } from './buttons';
import type { Folder } from './host';
import { useAnswer } from './use-answer';

/** Twice the widest that a grid draws one, for dense screens. */
const gridPixels = 192;
/** Enough for a crop of half the picture's width. */
const cropPixels = 2 * gridPixels;
const whole: Box = { left: 0, top: 0, width: 1, height: 1 };

export interface ThumbnailProps {
  folder: Folder;
  file: string;
  pixels: number;
  modified?: number;
  /** The part to show, if not the whole picture. */
  crop?: Box;
  /** Laid over the picture, without the margins beside it. */
  children?: ComponentChildren;
}

/** Fills a box whose size the styles fix, so that nothing moves when the picture arrives. */
export function Thumbnail({ folder, file, pixels, modified, crop = whole, children }: ThumbnailProps) {
  const { value, error } = useAnswer(
    async () => ({ file, url: await folder.thumbnail(file, pixels) }),
    [folder, file, pixels, modified],
  );
  const [aspect, setAspect] = useState(1);
  const { left, top, width, height } = crop;
  const around = { left: -left / width, top: -top / height, width: 1 / width, height: 1 / height };
  return (
    <span class="thumbnail" title={error}>
      {value && (
        <span
          class={value.file === file ? 'frame' : 'frame outdated'}
          style={{ '--aspect': (aspect * width) / height }}
        >
          <img
            src={value.url}
            alt={value.file}
            draggable={false}
            style={boxStyle(around)}
            onLoad={({ currentTarget }) =>
              setAspect(currentTarget.naturalWidth / currentTarget.naturalHeight)
            }
          />
          {children}
        </span>
      )}
      {error && (
        <span role="img" aria-label={`${file}: ${error}`}>
          <Icon name="warning" />
        </span>
      )}
    </span>
  );
}

interface ThumbnailGridProps {
  folder: Folder;
  /** Files, or regions to show as crops: one for each picture. */
  pictures: (string | { file: string; box?: Box })[];
  label: string;
}

/** Pictures that open in the editor at a click. */
export function ThumbnailGrid({ folder, pictures, label }: ThumbnailGridProps) {
  const cells = pictures.map((picture) => (typeof picture === 'string' ? { file: picture } : picture));
  return (
    <ArrowList class="thumbnail-grid" label={label}>
      {cells.map(({ file, box }) => (
        <li key={file}>
          <button
            type="button"
            title={file}
            aria-label={box ? `Open ${file}, shown at its ${placeOf(box)}` : `Open ${file}`}
            onClick={() => folder.open(file)}
          >
            <Thumbnail folder={folder} file={file} pixels={box ? cropPixels : gridPixels} crop={box} />
          </button>
        </li>
      ))}
    </ArrowList>
  );
}
