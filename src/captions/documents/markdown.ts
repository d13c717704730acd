/** Reads the blocks and pictures of a Markdown or MDX document. */

import type { Expression, Node, Super } from 'estree';
import type { Definition, Html, Image, ImageReference, Nodes, Root } from 'mdast';
import { type CompileContext, type Extension, fromMarkdown, type Token } from 'mdast-util-from-markdown';
import { frontmatterFromMarkdown } from 'mdast-util-frontmatter';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import {
  type MdxJsxAttribute,
  type MdxJsxFlowElement,
  type MdxJsxTextElement,
  mdxFromMarkdown,
} from 'mdast-util-mdx';
import { frontmatter } from 'micromark-extension-frontmatter';
import { gfmTable } from 'micromark-extension-gfm-table';
import { mdxjs } from 'micromark-extension-mdxjs';
import { getStaticTOMLValue, parseTOML } from 'toml-eslint-parser';
import { parseDocument } from 'yaml';
import { attempt } from '../attempt';
import type { Span } from '../splice';
import { readHtml } from './html';
import { MARKDOWN_LINK, type Outline } from './outline';
import {
  type HtmlAttribute,
  type HtmlTag,
  inLabel,
  inTitle,
  oneLine,
  type PictureTag,
  SPREAD,
  spanOf,
  type TextSlot,
} from './slot';

/** The paths that an MDX document imports, by the names that it gives them. */
function importsOf({ children }: Root): Map<string, string> {
  const statements = children.flatMap((node) => (node.type === 'mdxjsEsm' && node.data?.estree?.body) || []);
  return new Map(
    statements.flatMap((statement) =>
      statement.type === 'ImportDeclaration'
        ? statement.specifiers.map(({ local }) => [local.name, String(statement.source.value)] as const)
        : [],
    ),
  );
}

function literalOf(node: Node | undefined): string | undefined {
  if (node?.type === 'Literal' && typeof node.value === 'string') return node.value;
  const isPlain = node?.type === 'TemplateLiteral' && node.expressions.length === 0;
  return (isPlain && node.quasis[0].value.cooked) || undefined;
}

/** The path in `fox`, `fox.src`, `require('./fox.png').default` or `useBaseUrl('/fox.png')`. */
function pathOf(node: Expression | Super, imports: Map<string, string>): string | undefined {
  if (node.type === 'Identifier') return imports.get(node.name);
  if (node.type === 'MemberExpression') return pathOf(node.object, imports);
  return literalOf(node.type === 'CallExpression' ? node.arguments[0] : node);
}

function textOf({ name, value }: MdxJsxAttribute, imports: Map<string, string>): string | undefined {
  if (!value || typeof value === 'string') return value ?? '';
  const [statement] = value.data?.estree?.body ?? [];
  if (statement?.type !== 'ExpressionStatement') return undefined;
  return name === 'src' || name === 'img'
    ? pathOf(statement.expression, imports)
    : literalOf(statement.expression);
}

/** An element's start tag, and where its end tag starts. */
function tagOf(
  source: string,
  base: number,
  node: MdxJsxFlowElement | MdxJsxTextElement,
  imports: Map<string, string>,
): { tag: HtmlTag; closing?: number } {
  const { start, end } = spanOf(node, base);
  const attributes = new Map<string, HtmlAttribute>();
  for (const attribute of node.attributes) {
    const isSpread = attribute.type !== 'mdxJsxAttribute';
    attributes.set(isSpread ? SPREAD : attribute.name, {
      value: isSpread ? undefined : textOf(attribute, imports),
      ...spanOf(attribute, base),
    });
  }
  const last = node.attributes.at(-1);
  const isEmpty = source.endsWith('/>', end);
  const opened = isEmpty ? end : source.indexOf('>', last ? spanOf(last, base).end : start) + 1;
  return {
    tag: { name: node.name?.toLowerCase() ?? 'span', attributes, start, end: opened },
    closing: isEmpty ? undefined : source.lastIndexOf('<', end - 1),
  };
}

type PictureToken = 'labelMarker' | 'resourceDestination' | 'resourceTitle';
const parts = new WeakMap<object, Partial<Record<PictureToken, Span>>>();

function record(this: CompileContext, { type, start, end }: Token): undefined {
  const node = this.stack.findLast((each) => each.type === 'image' || each.type === 'link');
  if (node) parts.set(node, { ...parts.get(node), [type]: { start: start.offset, end: end.offset } });
}

/** Keeps where a picture's label ends and where its address and title are, which the tree leaves out. */
const pictureParts: Extension = {
  exit: { labelMarker: record, resourceDestination: record, resourceTitle: record },
};

const addressOf = (url: string) => (/[\s()<>\\&|]/.test(url) ? `<${url.replace(/[<>\\&|]/g, '\\$&')}>` : url);

/** `base` is where the text that was parsed starts in `source`. */
function markdownPicture(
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
  return {
    image: url,
    start,
    end,
    ...alt,
    title: oneLine(title ?? '') || undefined,
    slots,
    isMarkdown: true,
  };
}

const MATTERS = ['yaml', 'toml'] as const;
const extensions = [frontmatter([...MATTERS]), gfmTable()];
const mdastExtensions = [frontmatterFromMarkdown([...MATTERS]), gfmTableFromMarkdown(), pictureParts];

const parseMarkdown = (text: string): Root => fromMarkdown(text, { extensions, mdastExtensions });

/** Undefined while it is half typed, or in a dialect that allows HTML's comments. */
function parseMdx(text: string): Root | undefined {
  return attempt(() =>
    fromMarkdown(text, {
      extensions: [...extensions, mdxjs()],
      mdastExtensions: [...mdastExtensions, mdxFromMarkdown()],
    }),
  );
}

function titleOf({ children: [first] }: Root): string | undefined {
  if (!first || !('value' in first) || !MATTERS.some((type) => type === first.type)) return undefined;
  const title =
    first.type === 'yaml'
      ? parseDocument(first.value, { schema: 'failsafe' }).get('title')
      : attempt(() => getStaticTOMLValue(parseTOML(first.value, { tomlVersion: 'latest' })).title);
  return (typeof title === 'string' && oneLine(title)) || undefined;
}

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
      case 'mdxTextExpression':
      case 'mdxFlowExpression':
        outline.nameLink();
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
        outline.enter({ name: MARKDOWN_LINK, start, end });
        visitChildren();
        outline.leave(MARKDOWN_LINK);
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
