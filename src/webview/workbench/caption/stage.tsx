import { useRef } from 'preact/hooks';
import { mediumOf } from '../../../protocol/file-kinds';
import { boxStyle } from '../../kit/boxes';
import type { PageFolder } from '../../kit/host';
import { capital } from '../../kit/media';
import { Failure } from '../../kit/section';
import { useAnswer } from '../../kit/use-answer';
import type { LoadedPicture } from './pictures';
import type { Zoom } from './use-zoom';

const zoomedPixels = 4096;
const panStep = 0.2;
const arrows = new Map([
  ['ArrowLeft', [panStep, 0]],
  ['ArrowRight', [-panStep, 0]],
  ['ArrowUp', [0, panStep]],
  ['ArrowDown', [0, -panStep]],
]);

interface StageProps {
  folder: PageFolder;
  file: string;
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
    async () => (term === undefined ? undefined : folder.regionFor(file, term)),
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
