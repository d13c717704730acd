import { posix } from 'node:path';
import * as vscode from 'vscode';
import type { Suggestion } from '../../protocol/engine';
import type { EngineClient } from '../engine-clients';
import { asLiteral, PICTURES, pictureRow } from '../picture-row';

/** The captioned items that led to a term for an item, as thumbnails above their names. */
export async function describeEvidence(
  collection: EngineClient,
  file: string,
  { term, language }: Suggestion,
): Promise<vscode.MarkdownString> {
  const files = await collection.engine.evidence(file, term, PICTURES, language);
  if (files.length === 0) return new vscode.MarkdownString();
  const names = files.map((name) => asLiteral(posix.basename(name))).join(', ');
  return new vscode.MarkdownString(`${await pictureRow(collection, files)}\n\nLearned from ${names}`);
}
