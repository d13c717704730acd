/** The ways in which parts of items are compared: pictures by their regions, and moments in each sense. */
import type { Collection } from '../../collection/collection';
import { dimensionsOf, isRegional, type Sense, vectorsOf } from '../../collection/feature-config';
import { project } from '../../collection/space';
import type { Features } from '../../features/kinds';
import type { Node } from '../../graph/index';
import { mediumOf } from '../../protocol/file-kinds';
import type { Box, Region } from '../../protocol/reasons';
import { fitRegions } from '../../suggest/regions/matches';
import { sampleOf } from '../../suggest/regions/pools';

/** From the cache. An item that has not been read is left out. */
export type FeatureLoader = (files: string[]) => Promise<Map<string, Features>>;

export interface RegionSpace {
  /** The sense in which items alike are found. */
  sense: Sense;
  /** Whether an item can be evidence. */
  sees(item: Node): boolean;
  /** Whether an item's vectors are those of its `regions`. A photo is evidence for moments, but has none. */
  divides(file: string): boolean;
  vectorsOf(description: Features): Promise<Float32Array[]>;
}

/** Enough items to say what an ordinary region is like. */
export const SAMPLE = 100;
const WHOLE_FRAME: Box = { left: 0, top: 0, width: 1, height: 1 };

const isPicture = (file: string) => mediumOf(file) === 'picture';
const lasts = (file: string) => mediumOf(file) === 'sound' || mediumOf(file) === 'clip';

export function regionsOf(file: string, { boxes = new Float32Array(), moments }: Features = {}): Region[] {
  if (!moments) {
    return Array.from({ length: boxes.length / 4 }, (_, index) => {
      const [left, top, width, height] = boxes.subarray(4 * index);
      return { file, index, box: { left, top, width, height } };
    });
  }
  const seconds = moments.at(-1)?.end || 1;
  return moments.map(({ start, end }, index) => {
    const band = { ...WHOLE_FRAME, left: start / seconds, width: (end - start) / seconds };
    return { file, index, box: mediumOf(file) === 'sound' ? band : WHOLE_FRAME, moment: { start, end } };
  });
}

export function regionSpacesOf(collection: Collection, describe: FeatureLoader): RegionSpace[] {
  const senses = (['looks', 'motion', 'sound'] as const).filter(
    (sense) => !isRegional(collection.config, sense),
  );
  return [pictureSpace(collection, describe), ...senses.map((sense) => momentSpace(collection, sense))];
}

function rowsOf({ regions, boxes }: Features): ArrayLike<number>[] {
  if (!regions || !boxes) return [];
  const count = boxes.length / 4;
  const size = regions.length / count;
  return Array.from({ length: count }, (_, index) => regions.subarray(index * size, (index + 1) * size));
}

function pictureSpace(collection: Collection, describe: FeatureLoader): RegionSpace {
  const { graph, config } = collection;
  const sees = (item: Node) => graph.has(item, 'looks') && isPicture(graph.label(item));
  let fitted: Promise<ReturnType<typeof fitRegions>> | undefined;
  return {
    sense: 'looks',
    sees,
    divides: isPicture,
    async vectorsOf(description) {
      fitted ??= describe(sampleOf(graph, SAMPLE, sees)).then((described) =>
        fitRegions([...described.values()].flatMap(rowsOf), config.features !== 'model'),
      );
      return rowsOf(description).map(await fitted);
    },
  };
}

function momentSpace(collection: Collection, sense: Sense): RegionSpace {
  const { graph, config, indexed } = collection;
  const sees = (item: Node) => graph.has(item, sense);
  const nothing = new Float32Array(dimensionsOf(config, sense));
  return {
    sense,
    sees,
    divides: lasts,
    async vectorsOf(description) {
      // Silence, stored as zeros, would otherwise be a perfect match for any other silence.
      const raw = (description.moments ?? [description]).map((part) =>
        vectorsOf(config, sense, part).find((vector) => vector.some(Boolean)),
      );
      const present = raw.filter((vector) => vector !== undefined);
      if (present.length === 0) return [];
      const projected = project(config, sense, indexed.spaces[sense], present);
      return raw.map((vector) => (vector && projected.shift()) ?? nothing);
    },
  };
}
