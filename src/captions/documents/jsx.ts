import type { Expression, Node, Super } from 'estree';
import type { Root } from 'mdast';
import type { MdxJsxAttribute, MdxJsxFlowElement, MdxJsxTextElement } from 'mdast-util-mdx';
import { spanOf } from './slot';
import type { HtmlAttribute, HtmlTag } from './tag';

/** The paths that an MDX document imports, by the names that it gives them. */
export function importsOf({ children }: Root): Map<string, string> {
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
export function tagOf(
  source: string,
  base: number,
  node: MdxJsxFlowElement | MdxJsxTextElement,
  imports: Map<string, string>,
): { tag: HtmlTag; closing?: number } {
  const { start, end } = spanOf(node, base);
  const attributes = new Map<string, HtmlAttribute>();
  for (const attribute of node.attributes) {
    if (attribute.type !== 'mdxJsxAttribute') continue;
    attributes.set(attribute.name, {
      value: textOf(attribute, imports),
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
