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

/** `appendText` would leave `www.example.com` to become a link. */
export function asLiteral(text: string): string {
  return text.replace(/[!-/:-@[-`{-~]/g, '\\$&');
}
