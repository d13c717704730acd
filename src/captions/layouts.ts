import type { Caption } from './caption';
import { type Listing, marked, newList, spelled } from './listing';
import { reordered } from './marks';
import type { Revised, Revision } from './revise';
import type { Span } from './spans';
import { type Draft, textOf, withKeywords, withSentences, withTexts } from './splice';
import { type CaptionStyle, LINE_END, separatorFor } from './style';

/** A caption before an edit. */
interface Source {
  text: string;
  spans: Span[];
  old: Caption;
  draft: Draft;
  listing: Listing | undefined;
}

/** A text, and the keywords that it is meant to read as. */
interface Layout {
  text: string;
  keywords: string[];
}

function byOldIndex(list: Revised[]): (Revised | undefined)[] {
  const old: Revised[] = [];
  for (const revised of list) if (revised.from !== undefined) old[revised.from] = revised;
  return old;
}

/** The draft with what stays of the old caption, each in its old place. */
function keptOf({ draft, old, listing }: Source, revision: Revision): Draft {
  const [keywords, sentences] = [byOldIndex(revision.keywords), byOldIndex(revision.sentences)];
  let [keyword, sentence] = [0, 0];
  return withTexts(draft, ({ span }) => {
    const before = span.isSentence ? old.sentences[sentence] : old.keywords[keyword];
    const text = (span.isSentence ? sentences[sentence++] : keywords[keyword++])?.text;
    if (text === before) return span.text;
    return text !== undefined && span.isListed ? marked(text, listing) : text;
  });
}

function* spliced(source: Source, revision: Revision, style: CaptionStyle): Generator<Layout> {
  const { text, spans, listing } = source;
  const keywords = revision.keywords.map((keyword) => keyword.text);
  const added = revision.keywords.filter(({ from }) => from === undefined);
  const placed = [...byOldIndex(revision.keywords).filter((keyword) => keyword !== undefined), ...added];
  const lineEnd = LINE_END.exec(text)?.[0];
  const ending = spans.length > 0 ? (LINE_END.exec(source.draft.tail)?.[0] ?? '') : (lineEnd ?? style.ending);
  const draft = spans.length > 0 ? keptOf(source, revision) : { parts: [], tail: ending };
  const addsSentences = revision.sentences.some(({ from }) => from === undefined);
  if (listing && draft.parts.length === 0 && !addsSentences) {
    yield { text: newList(keywords, listing) + ending, keywords };
    return;
  }
  const separator = listing?.separator ?? separatorFor(text, spans, style);
  const newLine = lineEnd ?? (style.ending || '\n');
  // The plainest layout comes first. A closing comma marks a list, and a new line ends an unfinished sentence.
  const gaps: [lead: string, separator: string][] = [
    [separator, separator],
    [', ', ', '],
    [newLine, separator],
    [newLine, ', '],
  ];
  const sentenceGaps = [
    [separator, ' '],
    ['. ', ' '],
    [newLine, ' '],
    [newLine, newLine],
  ];
  const addedTexts = added.map((keyword) => marked(keyword.text, listing));
  for (const [lead, between] of gaps) {
    const ordered = reordered(
      withKeywords(draft, addedTexts, lead, between),
      placed,
      revision.keywords,
      between,
    );
    const drafts = addsSentences
      ? sentenceGaps.map(([before, among]) => withSentences(ordered, revision.sentences, before, among))
      : [ordered];
    for (const listEnd of ['', ','])
      for (const each of drafts) yield { text: textOf(each, listEnd), keywords };
  }
}

/** The same caption with commas between its keywords, and no marks. */
function withCommas(source: Source): Source {
  const parts = source.draft.parts.map((part, index, all) => {
    if (!part.span.isListed) return part;
    const gap = all[index - 1]?.span.isListed ? ', ' : part.gap;
    return { gap, span: source.spans[index] };
  });
  return { ...source, listing: undefined, draft: { ...source.draft, parts } };
}

/** The ways to write a revised caption, from the least change to the most. */
export function* layoutsOf(source: Source, revision: Revision, style: CaptionStyle): Generator<Layout> {
  const { listing, old, spans } = source;
  if (!listing) return yield* spliced(source, revision, style);
  const keywords = revision.keywords.map((keyword) => ({ ...keyword, text: spelled(keyword.text, listing) }));
  // Spaces that were asked for must not turn back into the underscores that they replace.
  const undoesEdit = revision.keywords.some(
    ({ text, from = -1 }, index) =>
      text !== old.keywords[from] && keywords[index].text === old.keywords[from],
  );
  if (!undoesEdit) yield* spliced(source, { ...revision, keywords }, style);
  // `1girl smile` would be one keyword, so a list with no marks gives way to commas when it must.
  if (listing.mark !== '' && spans.length > 0) return;
  if (!undoesEdit)
    yield* spliced(withCommas(source), { ...revision, keywords }, { ...style, separator: ', ' });
  yield* spliced(withCommas(source), revision, { ...style, separator: ', ' });
}
