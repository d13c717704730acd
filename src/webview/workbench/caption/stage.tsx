/** The Caption view's large picture: loading it ahead, zooming and panning. */

import { useRef, useState } from 'preact/hooks';
import { mediumOf } from '../../../protocol/file-kinds';
import { boxStyle } from '../../kit/boxes';
import { Failure } from '../../kit/controls';
import { useAnswer } from '../../kit/hooks';
import type { FileProps, PageFolder } from '../../kit/host';
import { capital } from '../../kit/media';

/** A picture of this size fills half of a dense screen. */
const pixels = 1600;
const keptCount = 8;

type LoadedPicture = { url: string; aspect: number } | { error: string };

export class Pictures {
  private readonly known = new Map<string, LoadedPicture | undefined>();

  constructor(
    private readonly folder: PageFolder,
    private readonly onChange: () => void,
  ) {}

  of(file: string): LoadedPicture | undefined {
    return this.known.get(file);
  }

  async fetch(file: string): Promise<void> {
    const [isAsked, picture] = [this.known.has(file), this.known.get(file)];
    this.known.delete(file);
    this.known.set(file, picture);
    if (isAsked) return;
    for (const old of [...this.known.keys()].slice(0, -keptCount)) this.known.delete(old);
    this.known.set(file, await this.decode(file).catch(({ message }: Error) => ({ error: message })));
    this.onChange();
  }

  private async decode(file: string): Promise<LoadedPicture> {
    const image = new Image();
    image.src = await this.folder.thumbnail(file, pixels);
    await image.decode();
    return { url: image.src, aspect: image.naturalWidth / image.naturalHeight };
  }
}

const mostZoom = 16;
export const zoomStep = 1.5;

/** The shift is in shares of the fitted picture's width and height. */
const fitted = { scale: 1, x: 0, y: 0 };

/** Each picture starts fitted, and cannot be panned out of sight. */
export function useZoom(file: string) {
  const [state, setState] = useState({ file, ...fitted });
  const update = (change: (now: typeof fitted) => typeof fitted) =>
    setState((now) => {
      const { scale, x, y } = change(now.file === file ? now : fitted);
      const within = (shift: number) => Math.max((1 - scale) / 2, Math.min((scale - 1) / 2, shift));
      return { file, scale, x: within(x), y: within(y) };
    });

  return {
    ...(state.file === file ? state : fitted),
    fit: () => update(() => fitted),
    pan: (right: number, down: number) => update(({ scale, x, y }) => ({ scale, x: x + right, y: y + down })),
    /** The point `about`, measured from the middle, stays where it is. */
    by: (factor: number, about = { x: 0, y: 0 }) =>
      update(({ scale, x, y }) => {
        const next = Math.max(1, Math.min(mostZoom, scale * factor));
        const shifted = (shift: number, point: number) => point + ((shift - point) * next) / scale;
        return { scale: next, x: shifted(x, about.x), y: shifted(y, about.y) };
      }),
  };
}

export type Zoom = ReturnType<typeof useZoom>;

const zoomedPixels = 4096;
const panStep = 0.2;
const arrows = new Map([
  ['ArrowLeft', [panStep, 0]],
  ['ArrowRight', [-panStep, 0]],
  ['ArrowUp', [0, panStep]],
  ['ArrowDown', [0, -panStep]],
]);

interface StageProps extends FileProps {
  picture: LoadedPicture | undefined;
  zoom: Zoom;
  /** The term whose region is lit up. */
  term: string | undefined;
}

export function Stage({ folder, file, picture, zoom, term }: StageProps) {
  const { scale, x, y } = zoom;
  const isZoomed = scale > 1;
  const frame = useRef<HTMLDivElement>(null);
  const { value: sharp } = useAnswer(
    async () => (isZoomed ? { file, url: await folder.thumbnail(file, zoomedPixels) } : undefined),
    [file, isZoomed],
  );
  const { value: region } = useAnswer(
    async (signal) => (term === undefined ? undefined : folder.regionFor(file, term, { signal })),
    [file, term],
  );

  const inShares = (right: number, down: number) => ({
    x: right / (frame.current?.offsetWidth ?? Infinity),
    y: down / (frame.current?.offsetHeight ?? Infinity),
  });
  function under(event: MouseEvent & { currentTarget: Element }) {
    const { left, top, width, height } = event.currentTarget.getBoundingClientRect();
    return inShares(event.clientX - left - width / 2, event.clientY - top - height / 2);
  }

  return (
    <div
      class={isZoomed ? 'stage zoomed' : 'stage'}
      role="application"
      aria-label={`${capital(mediumOf(file))}. Plus and minus zoom, and the arrows pan.`}
      data-zone="picture"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it is panned with the keyboard.
      tabIndex={0}
      onWheel={(event) => {
        event.preventDefault();
        zoom.by(2 ** (-event.deltaY / 300), under(event));
      }}
      onDblClick={(event) => (isZoomed ? zoom.fit() : zoom.by(3, under(event)))}
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={({ currentTarget, pointerId, movementX, movementY }) => {
        const moved = inShares(movementX, movementY);
        if (currentTarget.hasPointerCapture(pointerId)) zoom.pan(moved.x, moved.y);
      }}
    >
      {picture && 'error' in picture && <Failure message={picture.error} />}
      {picture && 'url' in picture && (
        <div
          ref={frame}
          class="frame"
          style={{ '--aspect': picture.aspect, translate: `${100 * x}% ${100 * y}%`, scale: `${scale}` }}
        >
          <img key={file} src={sharp?.file === file ? sharp.url : picture.url} alt={file} draggable={false} />
          {term !== undefined && region?.file === file && (
            <span class="spotlight" style={boxStyle(region.box)} />
          )}
        </div>
      )}
    </div>
  );
}

/** Pans for an arrow key. False for any other. */
export function panBy({ key }: KeyboardEvent, zoom: Zoom): boolean {
  const shift = arrows.get(key);
  if (shift) zoom.pan(shift[0], shift[1]);
  return shift !== undefined;
}
