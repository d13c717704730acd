import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { runThrough } from '../../../src/webview/kit/player/run-through';

let sounding: Set<object>;

/** Its URL is its length in seconds. */
class TimedAudio {
  began = 0;
  constructor(readonly url: string) {}
  async play() {
    this.began = performance.now();
    sounding.add(this);
  }
  pause() {
    sounding.delete(this);
  }
  get currentTime() {
    return Math.min(Number(this.url), (performance.now() - this.began) / 1000);
  }
  get paused() {
    return this.currentTime === Number(this.url);
  }
}

beforeEach(() => {
  sounding = new Set();
  vi.useFakeTimers();
  vi.stubGlobal('Audio', TimedAudio);
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

function start(soundLength: number, from: number, to?: number) {
  const [asked, times, control] = [[], [], new AbortController()];
  async function listen(start) {
    asked.push(start);
    const end = Math.min(soundLength, start + 30);
    return end > start ? { start, end, url: `${end - start}` } : undefined;
  }
  void runThrough({ listen, start: from, end: to, signal: control.signal, onTime: (at) => times.push(at) });
  return { asked, times, control };
}

test('a long sound goes on from one excerpt to the next, which is fetched beforehand', async () => {
  const { asked, times } = start(70, 5, 70);
  await vi.advanceTimersByTimeAsync(1000);
  expect(asked).toEqual([5, 35]);
  await vi.runAllTimersAsync();
  expect(asked).toEqual([5, 35, 65]);
  expect(times).toEqual(times.toSorted((a, b) => a - b));
  expect(times.at(-1)).toBeCloseTo(70, 1);
});

test('a moment falls silent at its end', async () => {
  const { asked, times } = start(70, 2, 3);
  await vi.advanceTimersByTimeAsync(1100);
  expect([asked, sounding.size]).toEqual([[2], 0]);
  expect(times.at(-1)).toBeCloseTo(3, 1);
});

test.each([0, 2])('a clip with %d seconds of sound runs to its end', async (soundLength) => {
  const { times } = start(soundLength, 0, 4);
  await vi.runAllTimersAsync();
  expect(times.at(-1)).toBeCloseTo(4, 1);
});

test.each([0, 1000])('stopping after %d ms leaves silence', async (wait) => {
  const { control, times } = start(70, 0, 70);
  if (wait > 0) await vi.advanceTimersByTimeAsync(wait);
  expect(sounding.size > 0).toBe(wait > 0);
  control.abort();
  await vi.runAllTimersAsync();
  expect(sounding.size).toBe(0);
  expect(times.filter((at) => at > wait / 1000)).toEqual([]);
});
