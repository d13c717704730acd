import type { RelatedTerm } from '../../../protocol/engine';

export type Link = [string, string];

export interface Spot extends RelatedTerm {
  label: string;
  /** Of the dot's centre, from the middle of the map. The label hangs under it. */
  x: number;
  y: number;
  radius: number;
  width: number;
}

interface MapShape {
  width: number;
  height: number;
  /** The label to draw for a term, and how wide it is. */
  labelOf(term: string): { label: string; width: number };
}

export const labelHeight = 18;
const gap = 4;
const [leastRadius, mostRadius] = [4, 14];
/** Distances are shares of the way to the map's edge. */
const [nearest, farthest, outwardStep] = [0.36, 0.92, 0.04];
const directions = Array.from({ length: 72 }, (_, step) => (2 * Math.PI * step) / 72 - Math.PI / 6);

const bottomOf = ({ y, radius }: Spot) => y + radius + labelHeight;
const overlap = (a: Spot, b: Spot) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 + gap &&
  a.y - a.radius < bottomOf(b) + gap &&
  b.y - b.radius < bottomOf(a) + gap;

/**
 * Puts the first term in the middle, and the others, best first, ever further out on ellipses. Each takes the
 * free direction that is nearest the terms that it is linked to and furthest from the rest. One that finds no
 * room is left out, so labels never overlap.
 */
export function layOutMap(terms: RelatedTerm[], links: Link[], { width, height, labelOf }: MapShape): Spot[] {
  const mostCount = Math.max(...terms.map(({ count }) => count));
  const [centre, ...others] = terms.map((term): Spot => {
    const radius = leastRadius + (mostRadius - leastRadius) * Math.sqrt(term.count / mostCount);
    const text = labelOf(term.term);
    return { ...term, label: text.label, width: Math.max(text.width, 2 * radius), radius, x: 0, y: 0 };
  });
  const reachY = height / 2 - mostRadius - labelHeight;
  // A flatter ellipse would make distances hard to compare.
  const reachX = Math.min(width / 2 - 2 * mostRadius, 1.8 * reachY);
  const placed = [centre];
  const isFree = (spot: Spot) =>
    Math.abs(spot.x) + spot.width / 2 <= width / 2 && !placed.some((other) => overlap(spot, other));

  function strain(spot: Spot): number {
    return placed.slice(1).reduce((sum, other) => {
      const apart = Math.hypot((spot.x - other.x) / reachX, (spot.y - other.y) / reachY);
      const isLinked = links.some((link) => link.includes(spot.term) && link.includes(other.term));
      return sum + 1 / apart + (isLinked ? apart : 0);
    }, 0);
  }

  let reached = nearest;
  for (const spot of reachY > 0 ? others : []) {
    const wanted = farthest - (farthest - nearest) * (spot.score / others[0].score || 0);
    for (let distance = Math.max(wanted, reached); distance <= 1; distance += outwardStep) {
      const free = directions
        .map((angle) => ({
          ...spot,
          x: distance * reachX * Math.cos(angle),
          y: distance * reachY * Math.sin(angle),
        }))
        .filter(isFree);
      if (free.length === 0) continue;
      placed.push(free.reduce((best, next) => (strain(next) < strain(best) ? next : best)));
      reached = distance;
      break;
    }
  }
  return placed;
}
