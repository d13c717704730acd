import { basename, extname, resolve } from 'node:path';
import { type CaptionStyle, editCaption, isCaptionName, parseCaption } from '../captions/index';
import { CAPTION_EXTENSIONS } from '../collection/pairing';
import { Locator, nameInside } from './locations';
import { type Route, SavedSidecar } from './saved-sidecar';

export interface SidecarEdit {
  file: string;
  /** The item's sidecar, existing or to be made. */
  path: string;
  style: CaptionStyle;
  add?: string[];
  remove?: string[];
}

interface UnsavedText {
  path: string;
  text: string;
}

/** A caption's text as the edits of one batch change it. */
export interface Draft {
  source: SavedSidecar | UnsavedText;
  text: string;
  keywords: string[];
  /** The edits that were taken. */
  routes: (Route & { edit: SidecarEdit })[];
}

/** Works out a batch in memory. Paths that lead to one file share a draft. */
export class Drafts {
  private readonly locator = new Locator();
  private readonly drafts = new Map<string, Draft>();
  private readonly unsaved = new Map<string, UnsavedText>();

  constructor(
    private readonly folder: string,
    private readonly encoding: string | undefined,
    unsaved: Record<string, string>,
  ) {
    for (const [path, text] of Object.entries(unsaved)) {
      try {
        const { entry, real } = this.locator.locate(resolve(folder, path));
        const source = { path, text };
        this.unsaved.set(entry, source);
        if (!this.unsaved.has(real)) this.unsaved.set(real, source);
      } catch {
        // An edit of this path meets the same failure, and is refused for it.
      }
    }
  }

  /** Throws, and changes no draft, if the edit cannot be made. */
  edit(edit: SidecarEdit): void {
    const route = this.route(edit);
    const draft = this.draftAt(route);
    const text = editCaption(draft.text, { add: edit.add, remove: edit.remove }, edit.style);
    if (text !== draft.text) {
      const keywords = keywordsOf(text, 'The file would no longer read as a caption.');
      if (text !== '' && draft.source instanceof SavedSidecar) draft.source.encode(text);
      Object.assign(draft, { text, keywords });
    }
    draft.routes.push({ ...route, edit });
  }

  changed(): Draft[] {
    return [...this.drafts.values()].filter(({ text, source }) => text !== source.text);
  }

  private route({ file, path }: SidecarEdit): Route {
    const subject = { file: resolve(this.folder, file), path: resolve(this.folder, path) };
    if (!nameInside(this.folder, subject.path)) throw new Error('The file lies outside the folder.');
    const location = this.locator.locate(subject.path);
    if (!isSidecar(location.entry)) throw new Error('The file is not a caption file.');
    if (!isSidecar(location.real)) {
      throw new Error(`The file is a symbolic link to ${location.link}, which is not a caption file.`);
    }
    return { location, subject, resolved: { file: this.locator.entry(subject.file), path: location.entry } };
  }

  private draftAt({ location: { entry, real } }: Route): Draft {
    const buffer = this.unsaved.get(entry) ?? this.unsaved.get(real);
    const key = buffer?.path ?? real;
    let draft = this.drafts.get(key);
    if (!draft) {
      const source = buffer ?? new SavedSidecar(real, this.encoding);
      const keywords = keywordsOf(source.text, 'The file does not read as a caption.');
      draft = { source, text: source.text, keywords, routes: [] };
      this.drafts.set(key, draft);
    }
    return draft;
  }
}

function isSidecar(path: string): boolean {
  return CAPTION_EXTENSIONS.includes(extname(path).toLowerCase()) && isCaptionName(basename(path));
}

function keywordsOf(text: string, otherwise: string): string[] {
  const caption = parseCaption(text);
  if (!caption) throw new Error(otherwise);
  return caption.keywords;
}
