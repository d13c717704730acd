import type { MixedMediaGraph, Node } from '../../graph/index';
import { causesOf, type TokenFilter } from './causes';
import { likenessTo, withLongerForms } from './spelling';

/** How many tokens are also walked back from. This and the next two were chosen on Multi30k's rare words. */
const SHORTLIST = 20;
/** Objects added to an answer's count, so that of two rare ones the less rare wins. */
const PRIOR = 8;
/** The same spelling is worth this many objects in common. */
const SPELLING = 3;

/**
 * How well each wanted token of `to` stands for one token: the cosine of their sets of objects, which is the
 * geometric mean of two-step walks in both directions, discounted for what other tokens explain.
 */
export function alignTokens(
  graph: MixedMediaGraph,
  token: Node,
  to: string,
  wanted: (token: Node) => boolean,
  spelling?: (token: Node) => string,
): Map<Node, number> {
  const forward = causesOf(graph, token, { attribute: to, accept: wanted });
  const likeness = spelling && likenessTo(spelling(token));
  const candidates = [...forward.tokens].map(([other, { together, explained }]) => {
    const evidence = together + (likeness ? SPELLING * likeness(spelling(other)) ** 2 : 0);
    const score = (objects: number, explainedBack: number) =>
      (evidence / Math.sqrt(forward.objects * (objects + PRIOR))) *
      Math.sqrt(Math.sqrt(explained * explainedBack) / together);
    return { other, together, score, rough: score(graph.count(other), explained) };
  });
  candidates.sort((a, b) => b.rough - a.rough || (graph.label(a.other) < graph.label(b.other) ? -1 : 1));

  const rivals = sideOf(graph, token, to, wanted);
  const shortlist = candidates.slice(0, SHORTLIST).map(({ other, together, score, rough }) => {
    const back = causesOf(graph, other, rivals);
    const found = back.tokens.get(token);
    // A frequent answer's sample may miss the token, or overcount it: only the share is taken from there.
    const explainedBack = found && (together * found.explained) / found.together;
    return {
      token: other,
      score: explainedBack ? score(Math.max(back.objects, together), explainedBack) : rough,
      share: together / forward.objects,
    };
  });
  const scores = new Map(candidates.map(({ other, rough }) => [other, rough]));
  for (const form of spelling ? withLongerForms(shortlist, spelling) : shortlist)
    scores.set(form.token, form.score);
  return scores;
}

/** The tokens that compete with one to explain an answer. Within one attribute, they are not the answers. */
function sideOf(
  graph: MixedMediaGraph,
  token: Node,
  to: string,
  wanted: (token: Node) => boolean,
): TokenFilter {
  const attribute = graph.attributeOf(token) ?? to;
  return { attribute, accept: (other) => attribute !== to || !wanted(other) };
}
