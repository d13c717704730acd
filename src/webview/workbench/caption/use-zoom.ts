import { useState } from 'preact/hooks';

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
