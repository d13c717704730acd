/** Small pictures of items: one that can be cropped, one for long lists, and a grid of a few. */

import pLimit from 'p-limit';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { mediumOf } from '../../../protocol/file-kinds';
import type { Moment } from '../../../protocol/media';
import type { Box, Region } from '../../../protocol/reasons';
import { ArrowList } from '../arrow-list';
import { boxStyle, placeOf } from '../boxes';
import { Icon } from '../controls';
import { isPlayKey } from '../gestures';
import { type Answer, useAnswer } from '../hooks';
import type { FileProps, PageFolder } from '../host';
import { isPlayable, mediumIcons } from '../media';
import { MediumBadge } from '../player/overlays';
import { togglePlay } from '../player/playback';
import { middle, span } from '../player/time';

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

/** Requests wait here and not in the engine, so that those of cells that scroll away can be dropped. */
const fewAtOnce = pLimit(4);

/** A cell that is gone within this many milliseconds was only scrolled past. */
const restMs = 40;

/** A thumbnail that is fetched only if it stays in the page. */
export function GridPicture({ folder, file, pixels }: FileProps & { pixels: number }) {
  const [{ value, error }, setAnswer] = useState<Answer<string>>({});
  useLayoutEffect(() => {
    let isWanted = true;
    const request = async () =>
      isWanted &&
      folder.thumbnail(file, pixels).then(
        (url) => setAnswer({ value: url }),
        ({ message }: Error) => setAnswer({ error: message }),
      );
    const timer = setTimeout(() => fewAtOnce(request), restMs);
    return () => {
      clearTimeout(timer);
      isWanted = false;
    };
  }, [folder, file, pixels]);

  return (
    <span class="thumbnail" title={error}>
      {value && <img src={value} alt="" draggable={false} decoding="async" />}
      {error && <Icon name="warning" />}
      <MediumBadge folder={folder} file={file} />
    </span>
  );
}

/** A sound or clip is decoded anew for each size, so all its small thumbnails share the gallery's size. */
const playablePixels = 256;
const whole: Box = { left: 0, top: 0, width: 1, height: 1 };

export interface ThumbnailProps extends FileProps {
  pixels: number;
  modified?: number;
  /** The part to show, if not the whole picture. */
  crop?: Box;
  /** What its badge plays, if not the whole. A clip then shows this moment's frame. */
  moment?: Moment;
  /** Laid over the picture, without the margins beside it. */
  children?: ComponentChildren;
}

/** Fills a box whose size the styles fix, so that nothing moves when the picture arrives. */
export function Thumbnail({
  folder,
  file,
  pixels,
  modified,
  crop = whole,
  moment,
  children,
}: ThumbnailProps) {
  const at = moment && mediumOf(file) === 'clip' ? middle(moment) : undefined;
  const { value, error } = useAnswer(
    async () => ({
      file,
      url: await (at === undefined
        ? folder.thumbnail(file, isPlayable(file) ? playablePixels : pixels)
        : folder.frame(file, at, pixels)),
    }),
    [folder, file, pixels, modified, at],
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
      <MediumBadge {...{ folder, file, moment }} />
    </span>
  );
}
