export type Medium = 'picture' | 'sound' | 'clip' | 'document';

/** A stretch of a sound or clip, in seconds. */
export interface Moment {
  start: number;
  end: number;
}

export interface Excerpt extends Moment {
  /** A `data:` URL of a WAV file, which any page can play whatever the original's codec. */
  url: string;
}

/** Seeing and hearing what lasts. */
export interface Playing {
  /** The sound of a sound or clip, from `start` on, for at most half a minute. Absent for a silent clip. */
  listen(file: string, start?: number): Promise<Excerpt | undefined>;
  /** A `data:` URL of a clip's frame at a time in seconds, at most `size` pixels a side. */
  frame(file: string, at: number, size: number): Promise<string>;
}

/** What to call any one item of these media: the medium if there is but one. */
export const nounOf = (media: Medium[]): Medium | 'item' => (new Set(media).size === 1 ? media[0] : 'item');
