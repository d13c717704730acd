import { readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import picomatch from 'picomatch';
import { overLimit } from '../captions/limits';
import { LEADS_OUT, LINK_NOT_FOLLOWED, leadsOut } from '../store/paths';
import { type FileProblem, statFile } from './files';
import { CaptionLinks } from './links';
import { familyOf } from './pairing/file-names';

export interface ScopeOptions {
  folder: string;
  include?: string[];
  exclude?: string[];
  startedFrom?: string[];
  confined?: boolean;
  /** The real paths of the directories whose caption links are followed wherever they lead. */
  linksAllowedIn?: ReadonlySet<string>;
}

/** The `.gitignore` files that apply in a directory, outermost first. */
export type IgnoreRules = readonly { base: string; rules: Ignore }[];

/** Directories that programs keep for themselves. Hidden ones, such as `.zfs` and `.stversions`, need no mention. */
const NEVER_DATA = new Set(
  [
    ['node_modules', '__pycache__', '__MACOSX'],
    // Synology, QNAP, Asustor, and NetApp as Windows shows it.
    ['@eaDir', '#recycle', '#snapshot', '@sharesnap', '@tmp', '@SynologyDrive', '#SynoRecycle'],
    ['@Recycle', '@Recently-Snapshot', '@__thumb', '@Transcode', '~snapshot', '~snapsht'],
    // Windows, Linux, and file servers for macOS.
    ['$RECYCLE.BIN', 'RECYCLER', 'System Volume Information', 'DfsrPrivate', 'lost+found'],
    ['Network Trash Folder', 'Temporary Items'],
    // The caches of ai-toolkit, OneTrainer and others.
    ['_latent_cache', '_t_e_cache', '_clip_vision_cache', '_controls', 'workspace-cache'],
    ['latent_cache', 'latents_cache', 'vae_cache', 'text_embed_cache'],
  ].flatMap((names) => names.map((name) => name.toLowerCase())),
);
/** Samba's shadow copies, and Lightroom's previews. */
const NEVER_DATA_PATTERN = /^@GMT-\d{4}\.|\.lrdata$/;

const isNeverData = (name: string) =>
  name.startsWith('.') || NEVER_DATA.has(name.toLowerCase()) || NEVER_DATA_PATTERN.test(name);

/** Every directory is tested against every line. */
const MAX_GITIGNORE_BYTES = 16 * 2 ** 20;

/** No pattern names this directory, so only a rule that covers everything beside it matches. */
const ANY_DIRECTORY = '\u{1f5bf}';

export const childOf = (directory: string, name: string) => (directory ? `${directory}/${name}` : name);
export const isWithin = (path: string, directory: string) =>
  directory === '' || path === directory || path.startsWith(`${directory}/`);

/** Which directories and pictures of a folder belong to the collection. */
export class ScanScope {
  private readonly starts: string[];
  private readonly included: (path: string) => boolean;
  /** The links that are not followed, each with the reason. */
  private readonly leadingOut = new Map<string, string>();
  private readonly links: CaptionLinks;
  readonly excludes: (path: string) => boolean;

  constructor(private readonly options: ScopeOptions) {
    this.links = new CaptionLinks(options.folder, options.linksAllowedIn);
    this.starts = ['', ...(options.startedFrom ?? [])];
    this.included = options.include?.length ? matcher(options.include) : () => true;
    this.excludes = matcher(options.exclude ?? []);
  }

  startFrom(directory: string): void {
    this.starts.push(directory);
  }

  takes(file: string): boolean {
    return this.included(file) && !this.excludes(file);
  }

  /** Why a link is not followed, if it is not. */
  obstacleAt(path: string, kind: 'file' | 'directory'): string | undefined {
    const { folder, confined } = this.options;
    if (confined) return leadsOut(folder, join(folder, path)) ? LEADS_OUT : undefined;
    return kind === 'directory' || this.links.follows(path) ? undefined : LINK_NOT_FOLLOWED;
  }

  follows(path: string, kind: 'file' | 'directory'): boolean {
    const obstacle = this.obstacleAt(path, kind);
    if (obstacle) this.leadingOut.set(path, obstacle);
    else this.leadingOut.delete(path);
    return !obstacle;
  }

  /** Forgets the links that changes at these paths bear on, and returns them to be looked at again. */
  reconsider(paths: string[]): string[] {
    this.links.forget();
    if (this.leadingOut.size === 0) return [];
    const changed = new Set(paths.flatMap((path) => [path, familyOf(path)]));
    const links = [...this.leadingOut.keys()].filter(
      (link) => changed.has(link) || changed.has(familyOf(link)),
    );
    for (const link of links) this.leadingOut.delete(link);
    return links;
  }

  /** For a directory that is about to be listed afresh. */
  forgetLinksIn(directory: string): void {
    this.links.forget();
    for (const link of this.leadingOut.keys()) if (isWithin(link, directory)) this.leadingOut.delete(link);
  }

  problems(): FileProblem[] {
    return [...this.leadingOut]
      .map(([path, message]) => ({ path, message }))
      .filter(({ path }) => !this.excludes(path));
  }

  enters(directory: string, name: string, inherited: IgnoreRules): boolean {
    if (this.excludes(directory)) return false;
    if (this.leadsToStart(directory)) return true;
    return !isNeverData(name) && !ignores(inherited, directory);
  }

  /** The rules for a directory's children. Where the user started in an ignored data set, all of it counts. */
  rulesIn(directory: string, inherited: IgnoreRules, hasGitignore: boolean): IgnoreRules {
    let rules = inherited;
    if (hasGitignore) {
      const path = join(this.options.folder, directory, '.gitignore');
      if (statFile(path).size > MAX_GITIGNORE_BYTES)
        throw overLimit('Its .gitignore has', MAX_GITIGNORE_BYTES, 'bytes');
      const text = readFileSync(path, 'utf8');
      rules = [...inherited, { base: directory, rules: ignore({ allowRelativePaths: true }).add(text) }];
    }
    return this.leadsToStart(directory) && ignores(rules, childOf(directory, ANY_DIRECTORY)) ? [] : rules;
  }

  private leadsToStart(directory: string): boolean {
    return this.starts.some((start) => isWithin(start, directory));
  }
}

function ignores(inherited: IgnoreRules, directory: string): boolean {
  for (const { base, rules } of inherited.toReversed()) {
    const { ignored, unignored } = rules.test(`${directory.slice(base ? base.length + 1 : 0)}/`);
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** As in `.gitignore`, a pattern with no slash matches at any depth, and a directory stands for its files. */
function matcher(patterns: string[]): (path: string) => boolean {
  const globs = patterns
    .map((pattern) => pattern.trim().replaceAll(sep, '/').replace(/\/+$/, '').normalize())
    .filter(Boolean)
    .map((pattern) => (pattern.includes('/') ? pattern.replace(/^\.?\//, '') : `**/${pattern}`));
  if (globs.length === 0) return () => false;
  const isMatch = picomatch([...globs, ...globs.map((glob) => `${glob}/**`)], { dot: true, nocase: true });
  return (path) => isMatch(path.normalize());
}
