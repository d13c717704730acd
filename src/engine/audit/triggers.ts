import { isCaptioned, textOf } from '../../captions/caption';
import { readSequence } from '../../captions/edit/sequence';
import { captionsByLanguage, type Entry, originsIn } from '../../captions/entry';
import { commonestText, groupBy } from '../../captions/grouping';
import { termOf } from '../../captions/index';
import type { Finding } from '../../protocol/audit';
import { parentOf } from '../../scan/folder-tree';
import { captionFileOf, finding } from './finding';

const FEWEST_LEADS = 4;
/** Lower than where a trigger word is taken for certain, since here some captions are expected to be wrong. */
const LEADING_SHARE = 2 / 3;

/** Trainers do not read a document's alt text. */
const hasOwnCaption = ({ origins }: Entry) => origins.some(({ caption }) => isCaptioned(caption));

/** An item as it is in each of its languages. */
const translationsOf = (entry: Entry): (Entry & { language?: string })[] =>
  entry.languages
    ? captionsByLanguage(entry).map(([language, caption]) => ({
        ...entry,
        written: undefined,
        ...caption,
        language,
        origins: originsIn(entry.origins, language),
      }))
    : [entry];

/** Whether a caption's text starts with a term, as its first keyword or as the first words of a sentence. */
function opensWith(caption: Entry, term: string): boolean {
  const [first] = readSequence(textOf(caption)).parts;
  const opening = termOf(first?.text ?? '');
  return (
    opening === term ||
    (first?.kind === 'sentence' && `${opening.replace(/[,.]/g, ' ')} `.startsWith(`${term} `))
  );
}

/** The captions that do not start with the keyword that leads most others of their directory and language. */
export function triggerFindings(entries: Entry[]): Finding[] {
  return [
    ...groupBy(
      entries.flatMap(translationsOf).filter(hasOwnCaption),
      ({ file, language = '' }) => `${parentOf(file)}/${language}`,
    ).values(),
  ].flatMap((group) => {
    const leads = group.flatMap(({ keywords }) => keywords.slice(0, 1));
    const lead = commonestText(leads.map(termOf));
    if (!lead || lead.count < Math.max(FEWEST_LEADS, LEADING_SHARE * group.length)) return [];
    const isTrigger = (keyword: string) => termOf(keyword) === lead.value;
    const term = commonestText(leads.filter(isTrigger))?.value ?? lead.value;
    const strays = group.filter((entry) => !opensWith(entry, lead.value));
    const role = group.length - strays.length >= lead.count ? 'leads' : 'is the first keyword of';
    return strays.map((entry) => {
      const { file, keywords, language } = entry;
      const place = keywords.findIndex(isTrigger);
      return finding({
        kind: 'trigger word',
        file,
        path: captionFileOf(entry),
        term,
        score: lead.count / group.length,
        reason: `“${term}” ${role} ${lead.count} of the ${group.length} captions in this folder, but ${place < 0 ? 'this one lacks it' : 'comes later in this one'}.`,
        fix: {
          label: `Put “${term}” first`,
          edits: [
            {
              files: [file],
              ...(language !== undefined && { language }),
              ...(place < 0 && { add: [term] }),
              front: [term],
            },
          ],
        },
      });
    });
  });
}
