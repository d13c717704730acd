/** A way to list keywords other than plainly, between commas, semicolons or line ends. */
export interface ListStyle {
  /** `words` and `hashtags` end at a space, so their keywords have underscores. */
  kind: 'separated' | 'words' | 'hashtags' | 'quoted' | 'array';
  /** What opens each keyword: a quote, a `#`, a bullet or nothing. */
  mark: string;
  separator: string;
}

export const isQuoted = ({ kind }: ListStyle) => kind === 'quoted' || kind === 'array';
export const endsAtSpace = ({ kind }: ListStyle) => kind === 'words' || kind === 'hashtags';

/** In a list of hashtags, the `#` is the list's and not the keyword's. */
export const withoutHash = (keyword: string) => keyword.replace(/^#(?=\S)/, '');

/** The spelling of a keyword that the list can hold. */
export function spelled(keyword: string, listing: ListStyle | undefined): string {
  if (!listing || !endsAtSpace(listing)) return keyword;
  return (listing.kind === 'hashtags' ? withoutHash(keyword) : keyword).replace(/\s+/g, '_');
}

/** As it stands between its marks. */
export function escaped(text: string, listing: ListStyle | undefined): string {
  return listing && isQuoted(listing) ? text.replaceAll('\\', '\\\\').replaceAll(listing.mark, '\\$&') : text;
}

/** Undoes the escapes of JSON and Python. A trainer's `\(` stays. */
export function unescaped(raw: string): string {
  return raw.replace(/\\(?:u([\da-fA-F]{4})|(["'\\/]))/g, (_, code, character) =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : character,
  );
}

export function marked(text: string, listing: ListStyle | undefined): string {
  return listing ? listing.mark + escaped(text, listing) + (isQuoted(listing) ? listing.mark : '') : text;
}
