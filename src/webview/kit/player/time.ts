import type { Moment } from '../../../protocol/media';

/** "0:02.5", "12:07", "1:02:03". Tenths matter only within the first minute. */
export function clock(seconds: number): string {
  const tenths = Math.round(seconds * 10);
  if (tenths < 600) return `0:${(tenths / 10).toFixed(1).padStart(4, '0')}`;
  const [hours, minutes] = [Math.floor(tenths / 36_000), Math.floor(tenths / 600) % 60];
  const two = (count: number) => `${count}`.padStart(2, '0');
  return `${hours > 0 ? `${hours}:${two(minutes)}` : minutes}:${two(Math.floor(tenths / 10) % 60)}`;
}

export const span = ({ start, end }: Moment) => `${clock(start)}–${clock(end)}`;

export const middle = ({ start, end }: Moment) => (start + end) / 2;
