/** The size of the second derivative along (dx, dy): it answers to lines and ripples that cross that way. */
export function lineStrength(plane: Plane, dx: number, dy: number): Plane {
  const side = sideOf(plane);
  const step = dy * side + dx;
  const strength = new Float32Array(plane.length);
  for (let y = 0; y < side; y++) {
    for (let x = 0; x < side; x++) {
      const at = inner(x, y, side);
      strength[y * side + x] = Math.abs(plane[at - step] - 2 * plane[at] + plane[at + step]);
    }
  }
  return strength;
}

/** Line strength across and down together, square-rooted to spread the many small values. */
export function roughness(plane: Plane): Plane {
  const rough = lineStrength(plane, 1, 0);
  const down = lineStrength(plane, 0, 1);
  for (let pixel = 0; pixel < rough.length; pixel++) rough[pixel] = Math.sqrt(rough[pixel] + down[pixel]);
  return rough;
}

/** Pixels a side of the square that every picture is described at. */
export const SIDE = 128;

/** One number a pixel of a square, row by row. */
export type Plane = Float32Array;

/** sRGB in 0..1, and CIE L*a*b* divided by 100. */
export interface Planes {
  red: Plane;
  green: Plane;
  blue: Plane;
  lightness: Plane;
  greenRed: Plane;
  blueYellow: Plane;
}

export const sideOf = (plane: Plane): number => Math.sqrt(plane.length) | 0;

const LINEAR = Float32Array.from({ length: 256 }, (_, level) =>
  level <= 10 ? level / 255 / 12.92 : ((level / 255 + 0.055) / 1.055) ** 2.4,
);

const CURVE_STEPS = 8192;
const LAB_CURVE = Float32Array.from({ length: CURVE_STEPS + 1 }, (_, step) => {
  const share = step / CURVE_STEPS;
  return share > 0.008856 ? Math.cbrt(share) : 7.787 * share + 16 / 116;
});
const labCurve = (share: number): number => LAB_CURVE[(share * CURVE_STEPS + 0.5) | 0];

export function toPlanes(rgb: Uint8Array): Planes {
  const count = rgb.length / 3;
  const [red, green, blue, lightness, greenRed, blueYellow] = Array.from(
    { length: 6 },
    () => new Float32Array(count),
  );
  for (let pixel = 0; pixel < count; pixel++) {
    const r = rgb[3 * pixel];
    const g = rgb[3 * pixel + 1];
    const b = rgb[3 * pixel + 2];
    red[pixel] = r / 255;
    green[pixel] = g / 255;
    blue[pixel] = b / 255;
    // sRGB to XYZ, each row divided by the D65 white.
    const x = labCurve(0.4339 * LINEAR[r] + 0.3762 * LINEAR[g] + 0.1899 * LINEAR[b]);
    const y = labCurve(0.2126 * LINEAR[r] + 0.7152 * LINEAR[g] + 0.0722 * LINEAR[b]);
    const z = labCurve(0.0177 * LINEAR[r] + 0.1095 * LINEAR[g] + 0.8728 * LINEAR[b]);
    lightness[pixel] = 1.16 * y - 0.16;
    greenRed[pixel] = 5 * (x - y);
    blueYellow[pixel] = 2 * (y - z);
  }
  return { red, green, blue, lightness, greenRed, blueYellow };
}

/** Half the side, by the mean of each 2 x 2 block. */
export function halve(plane: Plane): Plane {
  const side = sideOf(plane);
  const half = new Float32Array(plane.length / 4);
  for (let y = 0, to = 0; y < side; y += 2) {
    for (let at = y * side; at < (y + 1) * side; at += 2) {
      half[to++] = (plane[at] + plane[at + 1] + plane[at + side] + plane[at + side + 1]) / 4;
    }
  }
  return half;
}

export function shrink(plane: Plane, side: number): Plane {
  return sideOf(plane) > side ? shrink(halve(plane), side) : plane;
}

/** Each pixel's centre, in 0..1 from the left and from the top. */
export function positions(side: number): { across: Plane; down: Plane } {
  const across = new Float32Array(side * side);
  const down = new Float32Array(side * side);
  for (let pixel = 0; pixel < across.length; pixel++) {
    across[pixel] = ((pixel % side) + 0.5) / side;
    down[pixel] = (Math.floor(pixel / side) + 0.5) / side;
  }
  return { across, down };
}

/** The nearest pixel that has all eight neighbours. */
export function inner(x: number, y: number, side: number): number {
  return Math.min(Math.max(y, 1), side - 2) * side + Math.min(Math.max(x, 1), side - 2);
}
