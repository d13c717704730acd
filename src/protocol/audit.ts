import type { EditRequest } from './editing';
import type { Recorded } from './history';
import type { Figure } from './sentences';

export const FINDING_KINDS = [
  'missing',
  'doubtful',
  'duplicate',
  'outlier',
  'spelling',
  'alias',
  'unknown tag',
  'orphan',
  'alt text',
] as const;
export type FindingKind = (typeof FINDING_KINDS)[number];

/** What trips a trainer. */
export const TRAINING_KINDS = [
  'no caption',
  'unread caption',
  'empty',
  'byte order mark',
  'later lines',
  'mixed extensions',
  'shared stem',
  'refusal',
  'preamble',
  'cut off',
  'too long',
  'repeated',
  'trigger word',
] as const;
export type TrainingKind = (typeof TRAINING_KINDS)[number];

export interface Finding {
  /** The same for the same finding in every run. */
  id: string;
  kind: FindingKind | TrainingKind;
  /** The item; for an `orphan`, the sidecar; for `alt text`, the document; for `spelling`, absent. */
  file?: string;
  /** The caption file concerned, for a diagnostic. */
  path?: string;
  /** Of an `alt text` finding's picture, from 1. */
  line?: number;
  term?: string;
  /** The file, spelling, term or extension to keep. Of a `shared stem`, the second file. Of `alt text`, the picture's address. */
  other?: string;
  /** From 0 to 1: how likely it is that something is wrong. */
  score: number;
  /** A sentence for the user. */
  reason: string;
  /** Pictures that show why. */
  evidence: string[];
  /** The one step that puts it right, with a label such as `Add “sky”`. */
  fix?: { label: string } & Fix;
  /** What a model can do for the caption, through `describeInBatch`. */
  fromPicture?: 'write' | 'finish' | 'replace';
}

/** What an audit tells its `onProgress`. */
export interface AuditProgress {
  /** Those that are new since the last update. The answer has them too, and may have more. */
  findings: Finding[];
  /** How far it is with the captions whose keywords it has to check. */
  checked?: { done: number; total: number };
}

/** The settings that kohya needs for a set, under its own names, and what else there is to know. */
export interface TrainingAdvice {
  settings: { name: string; value: string | number | boolean; reason: string }[];
  notes: string[];
}

/** Whether an `alt text` finding is about this picture. It quotes only the start of a very long address. */
export const isAbout = ({ other = '' }: Finding, { image }: Figure) =>
  other.endsWith('…') ? image.startsWith(other.slice(0, -1)) : image === other;

/** The same for a figure of the very text that was audited. */
export const isAt = (finding: Finding, figure: Figure) =>
  figure.fault !== undefined && finding.line === figure.line && isAbout(finding, figure);

/** `edits` go through `edit`, and `trash` through `relocate`. `repair` changes files, through `Audit.repair`. */
export type Fix = { edits: EditRequest['edits'] } | { trash: string[] } | { repair: true };

export interface Audit {
  /**
   * Best first, without the dismissed. It waits for indexing. `within` narrows it to a directory.
   * Findings go to `onProgress` as they come.
   */
  audit(options?: { within?: string; kinds?: FindingKind[] }): Promise<Finding[]>;
  /** The findings on the keywords of one caption, at once. `text` stands in for it. */
  auditItem(file: string, text?: string): Promise<Finding[]>;
  /** The `alt text` findings of one document. `text` stands in for it. */
  auditPage(path: string, text?: string): Promise<Finding[]>;
  /** `maxTokens` is the trainer's limit. Without it, the limit is the one that holds most captions. */
  checkForTraining(within?: string, options?: { maxTokens?: number }): Promise<Finding[]>;
  trainingAdvice(within?: string): Promise<TrainingAdvice>;
  /** Makes the `repair` fixes of findings, as one batch that `undo` takes back, or as part of the one that it `joins`. */
  repair(
    findings: Finding[],
    unsaved?: string[],
    options?: { dryRun?: boolean; joins?: string },
  ): Promise<{ batch?: string; refused: { file: string; path: string; message: string }[] }>;
  dismissFinding(finding: Finding, dismissed?: boolean): Promise<void>;
  /** As one entry in the history. */
  dismissFindings(findings: Finding[], dismissed?: boolean): Promise<Recorded>;
  areDismissed(findings: Finding[]): Promise<boolean[]>;
}
