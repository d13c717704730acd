/** The sound or clip on show, in the panel or the workbench. */
import type { Editor } from './editor';

const secondsIn = (text: string) =>
  [...text.matchAll(/(\d+):([\d.]+)/g)].map(([, minutes, seconds]) => 60 * Number(minutes) + Number(seconds));

export function playerOf({ webview }: Editor) {
  const player = webview.locator('.player');
  const track = player.getByRole('slider');
  const drawn = (selector: string) =>
    player.locator(selector).evaluateAll((images) => images.filter((image) => image.naturalWidth > 0).length);

  return {
    track,
    play: player.getByRole('button', { name: /^Play/ }),
    pause: player.getByRole('button', { name: /^Pause/ }),
    /** The playhead and the length, in seconds. */
    time: async () => secondsIn(await player.locator('.time').innerText()),
    /** The middle of the moment that is lit up, in seconds. NaN if none is. */
    async lit() {
      const [start, end] = secondsIn(await player.locator('.moment').innerText());
      return (start + end) / 2;
    },
    trackImages: () => drawn('.track img'),
    frame: () => player.locator('.screen img').getAttribute('src'),
    /** At a share of the length. */
    async seek(share: number) {
      const { width, height } = await track.evaluate((element) => element.getBoundingClientRect().toJSON());
      await track.click({ position: { x: share * width, y: height / 2 } });
    },
    /** From now on, notes the length in seconds of every sound that the page really starts to play. */
    async overhear() {
      await player.evaluate(() => {
        const { play } = HTMLMediaElement.prototype;
        const heard = [];
        window.heard = heard;
        HTMLMediaElement.prototype.play = async function () {
          await play.call(this);
          heard.push(this.duration);
        };
      });
      return () => player.evaluate(() => window.heard);
    },
  };
}
