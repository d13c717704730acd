import type { Finding } from './audit';

/** The engine's two ways of finding faults. */
export type Check = 'audit' | 'checkForTraining';

/** What only the review list asks of the extension host. */
export interface AuditActions {
  dismissFindings(findings: Finding[], dismissed: boolean): Promise<boolean>;
  /** Those dismissed in this workspace under the tab's directory, the latest first. */
  dismissedFindings(): Promise<Finding[]>;
  /** Asks before whole files are trashed or repaired. */
  confirmFiles(question: string, files: string[]): Promise<boolean>;
  /** In bytes. */
  fileSizes(files: string[]): Promise<number[]>;
}
