/** One tag a line. Lightroom indents children, and writes `{a synonym}` and `[a mere heading]`. */
import { LINE_END } from '../text/style';
import { isHeading, type Tag, type TagReading, withoutBrackets } from './tag';

const SPACES_A_TAB = 4;
/** Every keyword holds its whole path, so there must be an end to it. */
const DEEPEST = 50;
const UNCLOSED = /^\{[^}]+$|^\[[^\]]+$/;

/** An editor may have turned the tabs into spaces. One stray space is no indentation. */
function depthsOf(lines: string[]): number[] {
  const indents = lines.map((line) => (line.trim() === '' ? '' : line.slice(0, line.search(/[^\t ]/))));
  const step = indents.reduce(
    (least, indent) => (/^ {2,}$/.test(indent) ? Math.min(least, indent.length) : least),
    Number.POSITIVE_INFINITY,
  );
  const width = indents.some((indent) => indent.includes('\t')) ? SPACES_A_TAB : step;
  return indents.map((indent) => {
    const spaces = indent.replaceAll('\t', '').length;
    return indent.length - spaces + Math.floor(spaces / width);
  });
}

export function readOutline(text: string): TagReading {
  const lines = text.split(LINE_END);
  const depths = depthsOf(lines);
  const tags: Tag[] = [];
  const faults: string[] = [];
  const trail: { name: string; depth: number; tag?: Tag }[] = [];
  let isTree = false;
  for (const [at, line] of lines.entries()) {
    const [name, depth] = [line.trim(), depths[at]];
    if (name === '' || name.startsWith('# ')) continue;
    const fault = (what: string) => faults.push(`Line ${at + 1} ${what}.`);
    if (/^\{.+\}$/.test(name)) {
      const owner = trail.findLast((above) => above.depth < depth) ?? trail.at(-1);
      if (owner) owner.tag?.aliases.push(name.slice(1, -1).trim());
      else fault('is a synonym, but there is no keyword above it');
      continue;
    }
    while (trail.length > 0 && trail[trail.length - 1].depth >= depth) trail.pop();
    if (trail.length >= DEEPEST) {
      fault(`lies more than ${DEEPEST} levels deep`);
      continue;
    }
    const [root, parent] = [trail.at(0), trail.at(-1)];
    if (parent && depth > parent.depth + 1) fault(`is indented by more than one step below “${parent.name}”`);
    if (UNCLOSED.test(name)) {
      fault('has a bracket that is never closed');
      // What lies below a broken heading still belongs together.
      if (name.startsWith('[')) trail.push({ name: `${name}]`, depth });
      continue;
    }
    const category = root && withoutBrackets(root.name);
    if (root?.tag) root.tag.category = category;
    isTree ||= root !== undefined;
    const parents = trail.map((above) => above.name);
    const tag = isHeading(name) ? undefined : { tag: name, aliases: [], category, parents };
    if (tag) tags.push(tag);
    trail.push({ name, depth, tag });
  }
  return { tags: isTree ? tags : tags.map(({ tag, aliases }) => ({ tag, aliases })), faults };
}
