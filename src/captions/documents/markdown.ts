import type { Definition, Html, Nodes, Root } from 'mdast';
import { readHtml } from './html';
import { importsOf, tagOf } from './jsx';
import { markdownPicture } from './markdown-picture';
import { parseMarkdown, parseMdx, titleOf } from './markdown-tree';
import type { Outline } from './outline';
import { spanOf } from './slot';

/** Kramdown's and Pandoc's attribute lists, and the tags of Liquid, Hugo and Docusaurus. */
const DIRECTIVES = /\{[:#.][^{}]*\}|\{%[^{}]*%\}|\{\{[^{}]*\}\}|^:::.*/gm;
const IDENTIFIER = /^\s?\{:?(?:[^{}]*\s)?#([^\s{}]+)/;
const LINE = /[^\r\n]*(?:\r\n?|\n|$)/g;

const ELEMENTS: Partial<Record<Nodes['type'], string>> = { listItem: 'li', tableCell: 'td' };

function definitionsIn(node: Nodes): Definition[] {
  if (node.type === 'definition') return [node];
  return 'children' in node && node.type !== 'paragraph' ? node.children.flatMap(definitionsIn) : [];
}

/** HTML as long as its source, with spaces for the marks of the quotations that it is in. */
function padded({ value }: Html, source: string): string {
  if (value.length === source.length) return source;
  const lengths = (value.match(LINE) ?? []).map((line) => line.trimStart().length);
  return (source.match(LINE) ?? [])
    .map((line, index) => line.slice(Math.max(0, line.length - (lengths[index] ?? 0))).padStart(line.length))
    .join('');
}

export function readMarkdown(outline: Outline, isMdx: boolean): void {
  const { source } = outline;
  // The parser's offsets leave out a byte order mark.
  const first = source.startsWith('\ufeff') ? 1 : 0;
  const root = (isMdx && parseMdx(source)) || parseMarkdown(source);
  const imports = importsOf(root);
  const definitions = new Map(
    definitionsIn(root)
      .reverse()
      .map((each) => [each.identifier, each]),
  );
  outline.title = titleOf(root);

  /** Markdown in an HTML block is parsed apart, so it has to be told which labels are defined. */
  function readInner(text: string, base: number): void {
    if (text.trim() === '') return;
    const labels = [...text.matchAll(/\[([^[\]]+)\]/g)].filter(([, label]) =>
      definitions.has(label.toLowerCase()),
    );
    const tree: Root = parseMarkdown(text + labels.map(([label]) => `\n\n${label}: x`).join(''));
    visit(tree, base, true);
  }

  function visit(node: Nodes, base: number, isInner: boolean, parent?: Nodes): void {
    const { start, end } = spanOf(node, base);
    const visitChildren = () => {
      if ('children' in node) for (const child of node.children) visit(child, base, isInner, node);
    };
    const target = 'url' in node ? node : 'identifier' in node ? definitions.get(node.identifier) : undefined;
    switch (node.type) {
      case 'text': {
        const spelled = source.slice(start, end);
        const isDirective = /(?<!\\)\{|^:::/m.test(spelled);
        outline.text(isDirective ? node.value.replace(DIRECTIVES, '') : node.value);
        break;
      }
      case 'inlineCode':
        outline.text(node.value);
        break;
      case 'break':
        outline.text(' ');
        break;
      case 'image':
      case 'imageReference':
        if (target?.url && target.type !== 'link') {
          const id = IDENTIFIER.exec(source.slice(end, end + 500))?.[1];
          outline.show(markdownPicture(source, base, node, target), id);
        }
        break;
      case 'link':
      case 'linkReference':
        if (target) outline.link(target.url);
        visitChildren();
        break;
      case 'html': {
        const isBlock = ['root', 'blockquote', 'listItem'].includes(parent?.type ?? '');
        readHtml(
          outline,
          padded(node, source.slice(start, end)),
          start,
          isBlock && !isInner ? readInner : undefined,
        );
        if (isBlock) outline.endBlock();
        break;
      }
      case 'mdxJsxFlowElement':
      case 'mdxJsxTextElement': {
        const { tag, closing } = tagOf(source, base, node, imports);
        outline.enter(tag);
        visitChildren();
        outline.leave(tag.name, closing);
        break;
      }
      default: {
        const name = node.type === 'heading' ? `h${node.depth}` : ELEMENTS[node.type];
        if (name) outline.enter({ name, start, end });
        visitChildren();
        if (name) outline.leave(name);
        if (node.type === 'paragraph') outline.endBlock();
      }
    }
  }
  visit(root, first, false);
}
