import type { Draft, DraftPlace } from '../../../protocol/drafts';
import type { KeywordEdit } from '../../../protocol/editing';
import { counted, splitKeywords } from '../../../protocol/wording';
import { languageName } from '../attributes';
import { Failure, IconButton } from '../controls';
import type { PageFolder } from '../host';
import { nounFor } from '../media';
import { typedOver, useDrafts } from './drafts';
import './draft-notes.css';

/** Lies in the corner of a box, so that nothing moves under the pointer when it comes or goes. */
export function DraftMark() {
  return <span class="draft-mark">Draft</span>;
}

interface DraftProps {
  folder: PageFolder;
  draft: Draft;
  save?(): void;
}

function DraftButtons({ folder, draft, save }: DraftProps) {
  return (
    <>
      {save && <IconButton icon="check" label="Save Draft" onClick={save} />}
      <IconButton icon="trash" label="Discard Draft" onClick={() => folder.drafts.drop(draft)} />
    </>
  );
}

/** Why the draft in a box was not saved, and what to do about it. */
export function Refusal({
  draft,
  advice,
  ...props
}: Omit<DraftProps, 'draft'> & { draft?: Draft; advice: string }) {
  const { failure } = props.folder.drafts;
  if (!draft?.refusal)
    return <Failure message={draft && failure && `This draft will not outlast its tab. ${failure}`} />;
  return (
    <div class="draft-note refused">
      <p role="alert">
        Not saved. {draft.refusal} It is kept as a draft. {advice}
      </p>
      <DraftButtons {...props} draft={draft} />
    </div>
  );
}

/** Sentences are saved from their own box, and a new name for a whole term needs its preview. */
function editOf({ field, files, keyword, text }: Draft): KeywordEdit | undefined {
  if (files.length === 0 || field === 'sentences') return undefined;
  return keyword === undefined ? { add: splitKeywords(text) } : typedOver(keyword, text);
}

function subjectOf({ files, language, keyword }: Draft): string {
  const items = files.length > 1 ? counted(files.length, nounFor(files)) : files.at(0);
  const subject = [keyword && `“${keyword}”`, items].filter(Boolean).join(' in ');
  return `Draft${subject && ` for ${subject}`}${language ? ` (${languageName(language)})` : ''}`;
}

interface DraftNotesProps {
  folder: PageFolder;
  /** With none, the notes are of new names for whole terms. If left out, they are of every draft. */
  files?: string[];
  /** The places whose drafts are on show already. */
  inBoxes?: DraftPlace[];
}

/** The drafts of some items that no box on show holds: a group's, another language's, a changed keyword. */
export function DraftNotes({ folder, files, inBoxes = [] }: DraftNotesProps) {
  const drafts = useDrafts(folder);
  const shown = inBoxes.map((place) => drafts.at(place));
  const others = drafts
    .all()
    .filter((draft) => !shown.includes(draft) && !['search', 'term'].includes(draft.field));
  const wanted = files && others.length > 0 ? new Set(files) : undefined;
  const notes = others.filter(
    ({ files }) => !wanted || wanted.size + files.length === 0 || files.some((file) => wanted.has(file)),
  );
  if (notes.length === 0) return null;

  function saving(draft: Draft) {
    const edit = editOf(draft);
    const { files, language } = draft;
    return edit && (() => drafts.commit(draft, () => folder.write([{ files, language, ...edit }])));
  }

  return (
    <ul class="draft-notes" aria-label="Drafts">
      {notes.map((draft) => (
        <li key={draft.id} class={draft.refusal ? 'draft-note refused' : 'draft-note'}>
          <p>
            <span class="quiet">{subjectOf(draft)}:</span> <bdi>{draft.text}</bdi>
            {draft.refusal && <span class="quiet"> Not saved. {draft.refusal}</span>}
          </p>
          <DraftButtons {...{ folder, draft }} save={saving(draft)} />
        </li>
      ))}
    </ul>
  );
}
