/** Puts users' text and pictures into the editor's markup, so that the text stays text. */

import type { Suggestion } from '../protocol/engine';
import { percent } from '../protocol/wording';
import type { EngineClient } from './engine-clients';

/** Three fit side by side in a hover, or in the details of a completion. */
export const PICTURES = 3;
const SIDE_PIXELS = 96;

/** Thumbnails, as Markdown. A picture that cannot be read is left out. */
export async function pictureRow({ engine }: EngineClient, files: string[]): Promise<string> {
  const thumbnails = await Promise.allSettled(files.map((file) => engine.thumbnail(file, SIDE_PIXELS)));
  return thumbnails
    .flatMap((result) => (result.status === 'fulfilled' ? `![](${result.value})` : []))
    .join(' ');
}

/** What a list says beside a suggested keyword. */
export const describeChance = ({ confidence, newFrom, category }: Suggestion) =>
  afterCategory(category, `${newFrom ? 'new · ' : ''}${percent(confidence)}`);

export const afterCategory = (category: string | undefined, detail: string) =>
  category ? `${withoutIcons(category)} · ${detail}` : detail;

/** `appendText` would leave `www.example.com` to become a link. */
export function asLiteral(text: string): string {
  return text.replace(/[!-/:-@[-`{-~]/g, '\\$&');
}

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
