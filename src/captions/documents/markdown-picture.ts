import type { Definition, Image, ImageReference } from 'mdast';
import type { CompileContext, Extension, Token } from 'mdast-util-from-markdown';
import type { Span } from '../splice';
import { inLabel, inTitle, oneLine, spanOf, type TextSlot } from './slot';
import type { PictureTag } from './tag';

type PictureToken = 'labelMarker' | 'resourceDestination' | 'resourceTitle';
const parts = new WeakMap<object, Partial<Record<PictureToken, Span>>>();

function record(this: CompileContext, { type, start, end }: Token): undefined {
  const node = this.stack.findLast((each) => each.type === 'image' || each.type === 'link');
  if (node) parts.set(node, { ...parts.get(node), [type]: { start: start.offset, end: end.offset } });
}

/** Keeps where a picture's label ends and where its address and title are, which the tree leaves out. */
export const pictureParts: Extension = {
  exit: { labelMarker: record, resourceDestination: record, resourceTitle: record },
};

const addressOf = (url: string) => (/[\s()<>\\&|]/.test(url) ? `<${url.replace(/[<>\\&|]/g, '\\$&')}>` : url);

/** `base` is where the text that was parsed starts in `source`. */
export function markdownPicture(
  source: string,
  base: number,
  node: Image | ImageReference,
  { url, title }: Image | Definition,
): PictureTag {
  const { start, end } = spanOf(node, base);
  const { labelMarker, resourceDestination, resourceTitle } = parts.get(node) ?? {};
  const label = { start: start + 2, end: base + (labelMarker?.start ?? 0), escape: inLabel };
  const quoted = { after: '"', escape: inTitle('"') };
  let slots: { alt: TextSlot; title: TextSlot };
  if (node.type === 'imageReference') {
    const text = source.slice(label.start, label.end);
    slots = {
      alt: node.referenceType === 'full' ? label : { ...label, end, after: `][${text}]` },
      // Other pictures may share the definition, so this one stops using it.
      title: { ...quoted, start: label.end + 1, end, before: `(${addressOf(url)} "`, after: '")' },
    };
  } else if (resourceTitle) {
    const closing = base + resourceTitle.end - 1;
    slots = {
      alt: label,
      title: { start: base + resourceTitle.start + 1, end: closing, escape: inTitle(source[closing]) },
    };
  } else {
    const at = base + (resourceDestination?.end ?? 0);
    slots = { alt: label, title: { ...quoted, start: at, end: at, before: ' "' } };
  }
  // A lone space is how Markdown says that a picture is decorative.
  const alt = node.alt ? { alt: oneLine(node.alt) } : {};
  return { image: url, start, end, ...alt, title: oneLine(title ?? '') || undefined, slots };
}
