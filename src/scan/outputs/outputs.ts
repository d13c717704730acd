import { join } from 'node:path';
import type { Origin } from '../../captions/entry';
import { realPath } from '../../store/paths';
import { type Amendment, type ExportLog, withEmptied } from '../../user-data/export-log';
import type { CaptionTables } from '../caption-tables';
import type { ItemFiles } from '../item-files';
import { ExportedSidecars } from './exported-sidecars';

/** Which of a folder's caption files are the outputs of exports, and so are neither read nor edited. */
export class Outputs {
  readonly sidecars: ExportedSidecars;

  constructor(
    private readonly folder: string,
    private readonly own: ReadonlyMap<string, ItemFiles>,
    private readonly tables: CaptionTables,
    private readonly log?: ExportLog,
  ) {
    this.sidecars = new ExportedSidecars(folder, log);
  }

  /** Whether a table, or a sidecar of this item, is one. */
  has(file: string, path: string): boolean {
    if (this.tables.isOutput(path)) return true;
    return !!this.sidecars.recordOf(path) && this.sidecarsOf(file).some((each) => each.path === path);
  }

  /** An item's sidecars and embedded fields, without the outputs. */
  sourcesOf(file: string, rows?: Origin[]): Origin[] {
    const own = this.own.get(file);
    const outputs = own ? this.sidecars.outputsOf(own, rows) : [];
    return own?.origins.filter((origin) => !outputs.includes(origin)) ?? [];
  }

  /** Keeps a write from changing which files are outputs. `emptied` are the items that lose a file's whole caption. */
  beforeWriting(emptied: string[] = []): void {
    const root = realPath(this.folder);
    const items = new Map(emptied.map((file) => [file, join(root, file)]));
    const ofSidecars = [...items].flatMap(([file, item]) =>
      this.sidecarsOf(file).map(
        ({ path }): Amendment => [this.sidecars.realPathOf(path), withEmptied([item])],
      ),
    );
    this.log?.amend([...this.tables.amendments(items), ...ofSidecars]);
  }

  private sidecarsOf(file: string): Origin[] {
    const own = this.own.get(file);
    return own ? this.sidecars.outputsOf(own, this.tables.rows.get(file)) : [];
  }
}
