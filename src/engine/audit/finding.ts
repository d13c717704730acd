import { hash } from 'node:crypto';
import { type Entry, mainSidecar } from '../../captions/entry';
import type { Finding } from '../../protocol/audit';

export function finding(fields: Omit<Finding, 'id' | 'evidence'> & { evidence?: string[] }): Finding {
  const { kind, file, path, term, other } = fields;
  // An item may have several caption files with one fault, and either of two copies may be the one to keep.
  const subject = kind === 'duplicate' ? [file, other].sort() : [file, term ?? path, other];
  const id = hash('sha256', JSON.stringify([kind, ...subject]), 'base64url').slice(0, 16);
  return { id, evidence: [], ...fields };
}

/** Findings in documents that score alike are in the order in which they are read. */
const byLine = (a: Finding, b: Finding) =>
  Number(!a.line) - Number(!b.line) ||
  (a.line && b.line ? (a.path === b.path ? a.line - b.line : `${a.path}` < `${b.path}` ? -1 : 1) : 0);

export const bestFirst = (a: Finding, b: Finding) =>
  b.score - a.score || byLine(a, b) || (a.id < b.id ? -1 : 1);

/** The file that has a keyword, or else the one that a person would open. */
export function captionFileOf(entry: Entry, keyword?: string): string | undefined {
  const holder = entry.origins.find(({ caption }) => keyword && caption.keywords.includes(keyword));
  return (holder ?? mainSidecar(entry) ?? entry.origins[0])?.path || undefined;
}
