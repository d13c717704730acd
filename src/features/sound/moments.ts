import { equalStretches, type Stretch } from './excerpts';

const MOST = 12;

export function findMoments(seconds: number): Stretch[] {
  return equalStretches(seconds, Math.min(MOST, Math.ceil(seconds)));
}
