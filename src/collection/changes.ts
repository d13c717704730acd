import type { Entry } from './entry';

export interface Changes {
  entries: Entry[];
  removed: string[];
}

export const merged = (all: Changes[]): Changes => ({
  entries: all.flatMap(({ entries }) => entries),
  removed: all.flatMap(({ removed }) => removed),
});
