import type { Moment } from '../../protocol/media';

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

/** At most `most` cells that share out the whole time, each showing the frame of its first moment. */
export function stripOf(moments: Moment[], most: number): (Moment & { at: number })[] {
  const step = Math.ceil(moments.length / most);
  const shown = moments.filter((_, index) => index % step === 0);
  return shown.map((moment, index) => ({
    start: index === 0 ? 0 : moment.start,
    end: shown.at(index + 1)?.start ?? moments[moments.length - 1].end,
    at: middle(moment),
  }));
}
