/** RGB from RGBA, on a ground against which the picture shows. */
export function flatten(rgba: Uint8Array): Uint8Array {
  const rgb = new Uint8Array((rgba.length / 4) * 3);
  const ground = groundLevel(rgba);
  for (let from = 0, to = 0; from < rgba.length; from += 4) {
    const alpha = rgba[from + 3] / 255;
    const behind = ground * (1 - alpha) + 0.5;
    rgb[to++] = rgba[from] * alpha + behind;
    rgb[to++] = rgba[from + 1] * alpha + behind;
    rgb[to++] = rgba[from + 2] * alpha + behind;
  }
  return rgb;
}

/** The level behind transparent pixels: mid grey shows both black and white art, and white shows grey art. */
function groundLevel(rgba: Uint8Array): number {
  const grey = 128;
  const faint = 32;
  let contrast = 0;
  let coverage = 0;
  for (let at = 0; at < rgba.length; at += 4) {
    const difference =
      Math.abs(rgba[at] - grey) + Math.abs(rgba[at + 1] - grey) + Math.abs(rgba[at + 2] - grey);
    contrast += difference * rgba[at + 3];
    coverage += 3 * rgba[at + 3];
  }
  return contrast < faint * coverage ? 255 : grey;
}
