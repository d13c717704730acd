import type { Moment } from './media';

/** A part of the upright picture, in shares of its width and height. */
export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

export interface Region {
  file: string;
  /** Its place among the picture's `regions`. */
  index: number;
  /** Of a sound: a band of its spectrogram. Of a clip: the whole frame. */
  box: Box;
  /** Of a sound or clip. They are in order, and the last one ends where the item does. */
  moment?: Moment;
}

export interface Surroundings {
  /** At most one for each other picture, the most similar first. */
  similar: Region[];
  /** The terms that go with the region, the likeliest first, also those that its picture has. */
  terms: string[];
}

/** What ties terms to parts of pictures. A picture that has not been read has no regions. */
export interface Reasons {
  regions(file: string): Promise<Region[]>;
  /** Where in a picture a suggestion or keyword applies. Absent when the captions point to no one part. */
  regionFor(file: string, term: string): Promise<Region | undefined>;
  /** Where a term applies in the pictures that have it, one region for each, the most typical first. */
  typicalRegions(term: string, top: number, within?: string): Promise<Region[]>;
  aroundRegion(file: string, index: number, top: number): Promise<Surroundings>;
}
