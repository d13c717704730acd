/** Invisible, and breaks up markup. A backslash would show once a match's highlight parts it from the rest. */
const WORD_JOINER = '\u2060';

export const COMMAS = [',', '，', '、'];

/** The keywords in text that was typed into a box. */
export function commaSeparated(text: string): string[] {
  const keywords = text.split(new RegExp(COMMAS.join('|'))).map((keyword) => keyword.trim());
  return keywords.filter(Boolean);
}

/** Text for a quick pick, a completion or the status bar, where `$(zap)` would become an icon. */
export function withoutIcons(text: string): string {
  return text.replace(/\$(?=\()/g, `$&${WORD_JOINER}`);
}

/** Text for a notification, where `[x](command:y)` would become a link. */
export function withoutLinks(text: string): string {
  return text.replaceAll('](', `]${WORD_JOINER}(`);
}

export function quoted(text: string): string {
  return `“${text}”`;
}

/** The first few names, and how many more there are. */
export function listed(names: string[]): string {
  const shown = names.length > 4 ? [...names.slice(0, 3), `${names.length - 3} more`] : names;
  return new Intl.ListFormat('en-GB').format(shown);
}
