import type { Entry, Origin } from '../../captions/entry';
import { type Caption, formatFor } from '../../captions/index';
import type { Location, Locator } from './locations';

export interface UnsavedText {
  path: string;
  text: string;
}

/** The editor's unsaved texts, by whatever name a batch reaches their files. */
export class UnsavedTexts {
  private readonly byLocation = new Map<string, UnsavedText>();
  private readonly tables = new Map<UnsavedText, Map<string, Caption>>();

  constructor(
    private readonly locator: Locator,
    unsaved: Record<string, string> = {},
  ) {
    for (const [path, text] of Object.entries(unsaved)) {
      const location = locator.find(path);
      if (!location) continue;
      const source = { path, text };
      this.byLocation.set(location.entry, source);
      if (!this.byLocation.has(location.real)) this.byLocation.set(location.real, source);
    }
  }

  at({ entry, real }: Location): UnsavedText | undefined {
    return this.byLocation.get(entry) ?? this.byLocation.get(real);
  }

  /** An origin as the user sees it now. */
  current(origin: Origin, { embedded }: Entry): Origin {
    const location = this.byLocation.size > 0 && origin.path !== '' && this.locator.find(origin.path);
    const source = location && this.at(location);
    if (!source) return origin;
    try {
      let rows = this.tables.get(source);
      if (!rows) {
        const reading = formatFor(origin)?.read(source.text, embedded);
        rows = new Map(reading?.rows.map(({ name, caption }) => [name, caption]));
        if (origin.kind === 'table') this.tables.set(source, rows);
      }
      return { ...origin, caption: rows.get(origin.name) ?? { keywords: [], sentences: [] } };
    } catch (error) {
      return { ...origin, fault: (error as Error).message };
    }
  }
}
