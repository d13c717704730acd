import type { Format, PhotoFields } from '../captions/format';
import { type Caption, termOf } from '../captions/index';

/** One of the places where an item's caption lives. */
export interface Origin {
  /** '' for the keywords inside a picture that has no XMP sidecar. */
  path: string;
  kind: Format['kind'] | 'embedded';
  /** The row's name in a table, and otherwise ''. */
  name: string;
  caption: Caption;
  takesKeywords: boolean;
  /** Why it could not be read. */
  fault?: string;
}

/** What a document says of a picture that it shows. Unlike an origin, it is only ever read. */
export interface Showing {
  path: string;
  /** Alt text, `figcaption` and title. */
  sentences: string[];
  /** Of the text around it. They guide suggestions, but are no terms. */
  words: string[];
}

/** What is known of an item from its files. Its caption is that of all its origins and documents, merged. */
export interface Entry extends Caption {
  file: string;
  origins: Origin[];
  shownIn?: Showing[];
  /** The distinct words of a document or of a clip's subtitles, as terms: the attribute `text`. */
  text?: string[];
  /** The caption fields inside the picture. */
  embedded?: PhotoFields;
  /** The RAW files of the same shot. */
  companions?: string[];
  /** Width and height, upright. */
  size?: [number, number];
  /** When the picture was last changed, in milliseconds. */
  modified?: number;
  /** The hash of the picture, once its vectors are in the cache. */
  content?: string;
  /** Why the picture cannot be looked at. */
  fault?: string;
  /** Set while a person has yet to look at it: the terms that we wrote, which are no evidence. */
  unreviewed?: string[];
  /** The folder learned from, if the picture is only evidence. */
  source?: string;
}

export const byFile = (a: { file: string }, b: { file: string }) =>
  a.file < b.file ? -1 : a.file > b.file ? 1 : 0;

export const isSidecarOrigin = ({ kind }: Origin) => kind !== 'table' && kind !== 'embedded';

/** The sidecar that a person would open: the one with keywords, or else the first. */
export function mainSidecar({ origins }: Entry): Origin | undefined {
  const sidecars = origins.filter(isSidecarOrigin);
  return sidecars.find(({ caption }) => caption.keywords.length > 0) ?? sidecars[0];
}

export function problemsOf({
  file,
  fault,
  origins,
}: Entry): { file: string; path: string; message: string }[] {
  return [...origins, { path: file, fault }].flatMap(({ path, fault }) =>
    fault ? [{ file, path, message: fault }] : [],
  );
}

export const shownCaptions = (shownIn: Showing[] = []): Caption[] =>
  shownIn.map(({ sentences }) => ({ keywords: [], sentences }));

/** In order, without what an earlier caption has already. */
export function mergeCaptions(captions: Caption[]): Caption {
  const [first = { keywords: [], sentences: [] }, ...others] = captions;
  if (others.length === 0) return first;
  const keywords = [...first.keywords];
  const paths = keywords.map((_, index) => first.paths?.[index]);
  let { sentences } = first;
  for (const other of others) {
    const known = keywords.map(termOf);
    other.keywords.forEach((keyword, index) => {
      const [term, path] = [termOf(keyword), other.paths?.[index]];
      const same = known.findIndex(
        (each, at) => each === term && (!path || !paths[at] || paths[at] === path),
      );
      if (same >= 0) paths[same] ??= path;
      else paths[keywords.push(keyword) - 1] = path;
    });
    sentences = [...sentences, ...other.sentences.filter((sentence) => !sentences.includes(sentence))];
  }
  return { keywords, sentences, ...(paths.some(Boolean) && { paths }) };
}
