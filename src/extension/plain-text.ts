/** Keeps users' text from being read as the editor's markup. */
/** Invisible, and breaks up markup. A backslash would show once a match's highlight parts it from the rest. */
const WORD_JOINER = '\u2060';

/** Text for a quick pick, a completion or the status bar, where `$(zap)` would become an icon. */
export function withoutIcons(text: string): string {
  return text.replace(/\$(?=\()/g, `$&${WORD_JOINER}`);
}

/** Text for a notification, where `[x](command:y)` would become a link. */
export function withoutLinks(text: string): string {
  return text.replaceAll('](', `]${WORD_JOINER}(`);
}
