import { type Token, Tokenizer, TokenizerMode } from 'parse5';
import type { Span } from '../splice';
import { BLOCKS, type Outline } from './outline';

/** Elements whose content is not markup. */
const MODES = new Map<string, Tokenizer['state']>([
  ['script', TokenizerMode.SCRIPT_DATA],
  ['style', TokenizerMode.RAWTEXT],
  ['title', TokenizerMode.RCDATA],
  ['textarea', TokenizerMode.RCDATA],
]);

/**
 * Reads HTML that stands at `base` in the document. It goes by tokens and builds no tree, since in Markdown
 * an element may start in one piece and end in another.
 */
export function readHtml(
  outline: Outline,
  html: string,
  base: number,
  readMarkdown?: (text: string, base: number) => void,
): void {
  const spanOf = (location?: Token.Location | null): Span => ({
    start: base + (location?.startOffset ?? 0),
    end: base + (location?.endOffset ?? 0),
  });
  const markdownFrom = (offset: number) => (readMarkdown && outline.takesMarkdown ? offset : undefined);
  /** Where the Markdown starts that is being passed over. It ends at the tag of a block. */
  let markdown = markdownFrom(0);
  const endMarkdown = (end: number) => {
    if (markdown !== undefined) readMarkdown?.(html.slice(markdown, end), base + markdown);
  };
  const onTag = (take: (token: Token.TagToken, span: Span) => void) => (token: Token.TagToken) => {
    if (markdown !== undefined && !BLOCKS.has(token.tagName)) return;
    const span = spanOf(token.location);
    endMarkdown(span.start - base);
    take(token, span);
    markdown = markdownFrom(span.end - base);
  };
  const onText = ({ chars }: Token.CharacterToken) => {
    if (markdown === undefined) outline.text(chars);
  };
  const pass = () => {};
  const tokenizer: Tokenizer = new Tokenizer(
    { sourceCodeLocationInfo: true },
    {
      onStartTag: onTag(({ tagName: name, attrs, location, selfClosing }, span) => {
        const attributes = new Map(
          attrs.map(({ name, value }) => [name, { value, ...spanOf(location?.attrs?.[name]) }]),
        );
        outline.enter({ name, attributes, ...span });
        if (selfClosing) outline.leave(name);
        else tokenizer.state = MODES.get(name) ?? tokenizer.state;
      }),
      onEndTag: onTag(({ tagName }, { start }) => outline.leave(tagName, start)),
      onCharacter: onText,
      onWhitespaceCharacter: onText,
      onNullCharacter: pass,
      onComment: pass,
      onDoctype: pass,
      onEof: () => endMarkdown(html.length),
    },
  );
  tokenizer.write(html, true);
}
