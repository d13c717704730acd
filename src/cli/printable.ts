/** Control characters, line and paragraph separators, and the overrides that reorder a line. */
const TERMINAL_CONTROLS = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;

/** Escapes what a terminal would obey instead of show. The escapes are JSON's, so JSON keeps its meaning. */
export function printable(text: string): string {
  return text.replace(
    TERMINAL_CONTROLS,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
