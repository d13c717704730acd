import type { Problem } from '../protocol/engine';
import { printable } from './printable';

export function tell(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}

/** A file at fault comes up once for each item in it, and again when an edit is refused for it. */
const warned = new Set<string>();

export function tellProblems(problems: Problem[]): void {
  for (const { path, message } of problems) {
    const warning = `warning: ${path}: ${message}`;
    if (!warned.has(warning)) tell(warning);
    warned.add(warning);
  }
}

/** The rest of the batch was done, but a script must not take a part for the whole. */
export function tellRefusals(refused: Problem[]): void {
  tellProblems(refused);
  if (refused.length > 0) process.exitCode = 1;
}

export function tellAboutXmp(): void {
  tell(
    'note: Lightroom ignores the XMP sidecars of JPEG files. To embed their keywords, run ' +
      '"captionwalk export <folder> --format exiftool --out <folder>/keywords.args", then "exiftool -@ keywords.args" in that folder.',
  );
  tell(
    'note: darktable overwrites outside changes to XMP sidecars, unless ' +
      '"look for updated XMP files on startup" is on in its preferences, under storage.',
  );
}
