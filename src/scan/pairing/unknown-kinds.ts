import { attempt } from '../../captions/attempt';
import { isCaptioned } from '../../captions/caption';
import { formatOf } from '../../captions/index';
import { type FileProblem, type ReadOptions, textIn } from '../files';
import type { FolderTree } from '../folder-tree';
import { childOf } from '../scope';
import type { Families } from './families';
import { extensionOf, foldName, isMedia, isSidecar, stemOf } from './file-names';

/** Caches, weights, backups, code and settings, which nobody captions. */
const NEVER_CAPTIONED =
  /^\.(?:np[yz]|safetensors|ckpt|gguf|onnx|pth?|bin|pkl|h5|parquet|arrow|db|bak|old|orig|tmp|part|swp|lock|log|toml|ya?ml|ini|cfg|conf|in|xml|aae|pp3|dop|py|ipynb|sh|bat|[jt]s|css|zip|tar|gz|.*~|.*_original|)$/;

/** Whether a file that we do not read might be what a sidecar of its name describes. */
export const mayBeCaptioned = (name: string) => !NEVER_CAPTIONED.test(extensionOf(name));

/** Finds the captions that no edit reaches, since they belong to files of a kind that we do not know. */
export class UnknownKinds {
  /** Whether a family's sidecars read as captions. A family has a new list of names after every change. */
  private readonly captions = new WeakMap<readonly string[], string[]>();

  constructor(
    private readonly options: ReadOptions,
    private readonly tree: FolderTree,
  ) {}

  /** `isUsed` is true of a file that is read after all, as a table or a document. */
  problems(isUsed: (path: string) => boolean): FileProblem[] {
    const problems = [];
    for (const { directory, name, families } of this.tree.unknownFiles()) {
      for (const names of new Set([families.around(name), families.around(`${name}.txt`)])) {
        for (const sidecar of this.captionsAmong(directory, names)) {
          const path = childOf(directory, sidecar);
          const isItsOwn = [name, stemOf(name)].map(foldName).includes(foldName(stemOf(sidecar)));
          if (!isItsOwn || isUsed(path) || !this.tree.scope.takes(childOf(directory, name))) continue;
          if (this.tree.scope.excludes(path)) continue;
          const message = `It is the caption of ${name}, a kind of file that cannot be read, so no edit reaches it.`;
          problems.push({ path, message });
        }
      }
    }
    return problems.length > 0 && [...this.tree.listings().values()].some(hasCaptionedMedia) ? problems : [];
  }

  private captionsAmong(directory: string, names: readonly string[]): string[] {
    let captions = this.captions.get(names);
    captions ??= names.some(isMedia) ? [] : names.filter((name) => this.isCaption(directory, name));
    this.captions.set(names, captions);
    return captions;
  }

  private isCaption(directory: string, name: string): boolean {
    const format = isSidecar(name) ? formatOf(name, true) : undefined;
    if (!format) return false;
    const path = childOf(directory, name);
    const caption = attempt(() => format.read(textIn(this.options, path, format.maxBytes)))?.rows[0]?.caption;
    return caption !== undefined && isCaptioned(caption);
  }
}

function hasCaptionedMedia({ byKey }: Families): boolean {
  for (const names of byKey.values()) if (names.some(isMedia) && names.some(isSidecar)) return true;
  return false;
}
