import type { TargetedMouseEvent } from 'preact';
import { useId, useState } from 'preact/hooks';
import type { Box, Region } from '../../protocol/reasons';
import { boxStyle, placeOf, regionUnder } from './boxes';
import { Thumbnail, type ThumbnailProps } from './grid/thumbnail';

interface RegionPictureProps extends Omit<ThumbnailProps, 'crop' | 'moment' | 'children'> {
  regions: Region[];
  /** The index of the region that the user has picked. */
  picked?: number;
  /** A part to light up, in place of the picked one. */
  lit?: Box;
  /** The tooltip, which says what picking does. */
  hint: string;
  onPick(index: number | undefined): void;
}

/** A picture on which a click, or the arrow keys, pick a region. */
export function RegionPicture({ regions, picked, lit, hint, onPick, ...picture }: RegionPictureProps) {
  const id = useId();
  const [hovered, setHovered] = useState<number>();
  const shown = lit ?? regions.find(({ index }) => index === picked)?.box;

  function under({ currentTarget, clientX, clientY }: TargetedMouseEvent<HTMLElement>) {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    return regionUnder(regions, (clientX - left) / width, (clientY - top) / height)?.index;
  }

  function onKeyDown(event: KeyboardEvent): void {
    const last = regions.length - 1;
    const next = picked === undefined || picked === last ? 0 : picked + 1;
    const previous = picked ? picked - 1 : last;
    const targets = new Map([
      ['ArrowRight', next],
      ['ArrowDown', next],
      ['ArrowLeft', previous],
      ['ArrowUp', previous],
      ['Home', 0],
      ['End', last],
      ['Escape', undefined],
    ]);
    if (event.altKey || !targets.has(event.key)) return;
    event.preventDefault();
    onPick(targets.get(event.key));
  }

  return (
    <Thumbnail {...picture}>
      {shown && <span class="spotlight" style={boxStyle(shown)} />}
      {regions.length > 0 && (
        <span
          class="regions"
          role="listbox"
          aria-label="Regions of the picture"
          aria-activedescendant={picked === undefined ? undefined : `${id}-${picked}`}
          tabIndex={0}
          title={hint}
          onMouseMove={(event) => setHovered(under(event))}
          onMouseLeave={() => setHovered(undefined)}
          onClick={(event) => onPick(under(event) === picked ? undefined : under(event))}
          onKeyDown={onKeyDown}
        >
          {regions.map(({ index, box }) => (
            // biome-ignore lint/a11y/useFocusableInteractive: the list keeps the focus, and names its active option.
            <span
              key={index}
              id={`${id}-${index}`}
              class={index === hovered ? 'hovered' : undefined}
              role="option"
              aria-label={`Region ${index + 1}, ${placeOf(box)}`}
              aria-selected={index === picked}
              style={boxStyle(box)}
            />
          ))}
        </span>
      )}
    </Thumbnail>
  );
}
