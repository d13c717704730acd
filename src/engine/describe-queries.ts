import { sentenceTerms, termOf } from '../captions/index';
import type { Entry } from '../collection/entry';
import { type Description, describePicture, type Neighbour } from '../compose/picture/index';
import type { Describing } from '../protocol/sentences';
import type { Part } from './part';
import type { Session } from './session';
import { bannedAt } from './unwanted';

/** A sentence with a word that we wrote teaches nothing, until a person has looked at it. */
function reviewedSentences({ sentences, unreviewed }: Entry): string[] {
  if (!unreviewed) return sentences;
  return sentences.filter((text) => !sentenceTerms(text).some((word) => unreviewed.includes(termOf(word))));
}

export function neighboursOf({ collection, ranking }: Part, file: string): Neighbour[] {
  const item = collection.graph.objectNode(file);
  if (item === undefined) return [];
  const { links, cosines } = ranking.finder.neighbourhood(item);
  return links.flatMap(([other, weight]) => {
    const entry = collection.entries.get(collection.graph.label(other));
    const sentences = entry ? reviewedSentences(entry) : [];
    return entry && sentences.length > 0
      ? [{ file: entry.file, sentences, weight, cosine: cosines.get(other) ?? 0 }]
      : [];
  });
}

/** Candidates for an item, best first, each with the confidence that it really describes the picture. */
export function descriptionsOf(session: Session, path: string, top: number): Description[] {
  const { file } = session.parts.items.named(path);
  const part = session.parts.at(file);
  const { ranking } = part;
  const scores = ranking.scores(file, []);
  const banned = bannedAt(session.preferences, file);
  return describePicture(neighboursOf(part, file), {
    top,
    chanceOf: (word) => scores[ranking.placeOf(termOf(word))] ?? 0,
    isUnwanted: (text) => sentenceTerms(text).some(banned),
  });
}

export function describeQueries(session: Session): Describing {
  return {
    describe: async (file, top) =>
      descriptionsOf(session, file, top).map(({ text, sources }) => ({ text, sources })),
  };
}
