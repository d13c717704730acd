import type { Problem } from '../protocol/engine';
import { printable } from './printable';

/** Writes one line to standard error. */
export function tell(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}

export function tellProblems(problems: Problem[]): void {
  for (const { path, message } of problems) tell(`warning: ${path}: ${message}`);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
