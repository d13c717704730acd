import sharp from 'sharp';

/** A picture whose pixels come from `paint(x, y)`, with x and y in 0..1, as [r, g, b] or [r, g, b, alpha]. */
export function draw(paint, width = 192, height = 128) {
  const pixels = new Uint8Array(width * height * 4);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const [r, g, b, alpha = 255] = paint((x + 0.5) / width, (y + 0.5) / height);
      pixels.set([r, g, b, alpha], (y * width + x) * 4);
    }
  }
  return sharp(pixels, { raw: { width, height, channels: 4 } });
}

export const png = (paint, width?, height?) => draw(paint, width, height).png().toBuffer();

export const disc = (x, y) => Math.hypot(x - 0.5, y - 0.5) < 0.3;
export const cross = (x, y) => Math.abs(x - 0.5) < 0.08 || Math.abs(y - 0.5) < 0.08;

/** A sun in a blue sky, over rippled grass. */
export function meadow(x, y) {
  if (Math.hypot(x - 0.25, y - 0.25) < 0.12) return [250, 220, 60];
  return y < 0.6 ? [70 + 100 * y, 130 + 100 * y, 230] : [50, 140 + 50 * Math.sin(90 * x + 20 * y), 40];
}

export const bricks = (x, y) => ((y * 8) % 1 < 0.2 || (x * 6) % 1 < 0.1 ? [200, 195, 185] : [150, 60, 40]);
