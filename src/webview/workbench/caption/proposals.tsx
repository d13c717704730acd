/** Suggested captions under the sentence box, which keeps the keyboard, so that typing can go on at any time. */

import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { CallOptions } from '../../../protocol/calls';
import type { Proposal } from '../../../protocol/sentences';
import { counted, describeProposal, isFinished, messageOf, NO_SENTENCE } from '../../../protocol/wording';
import { announce } from '../../kit/announcer';
import { Failure, Hint, singleClick } from '../../kit/controls';
import type { PageFolder } from '../../kit/host';
import { type Captions, lettersOf } from './caption-actions';
import { stepFor, type Zone } from './keys';

const proposalCount = 5;

/** The part of the box that a candidate replaces, for as long as the box holds `text`. */
interface ProposalSpan {
  text: string;
  start: number;
  end: number;
  /** What the candidates continue. Absent where they replace a selection. */
  typed?: string;
}

interface ProposalRequest {
  file: string;
  work: AbortController;
  /** Without one, a candidate becomes a further line. */
  span?: ProposalSpan;
  draft?: string;
  remark?: string;
  failure?: string;
  /** Absent while they are being written. */
  candidates?: Proposal[];
  active: number;
}

/** A saved sentence is whole even with no full stop, as many collections write theirs. */
function spanIn(box: HTMLTextAreaElement, saved: string[]): ProposalSpan | undefined {
  const { value: text, selectionStart: from, selectionEnd: to } = box;
  if (from < to && box === document.activeElement) return { text, start: from, end: to };
  const start = text.slice(0, from).lastIndexOf('\n') + 1;
  const [typed] = text.slice(start).split('\n', 1);
  if (!typed.trim() || isFinished(typed) || saved.includes(typed)) return undefined;
  return { text, start, end: start + typed.length, typed };
}

/** Puts text in as if it were typed, so that Ctrl+Z takes it back. */
export function typeInto(
  box: HTMLTextAreaElement,
  text: string,
  start = box.value.length,
  end = start,
): void {
  box.focus();
  box.setSelectionRange(start, end);
  document.execCommand('insertText', false, text);
}

export function useProposals(folder: PageFolder, captions: Captions, file: string) {
  const box = useRef<HTMLTextAreaElement>(null);
  const [latest, setWriting] = useState<ProposalRequest>();
  const writing = latest?.file === file ? latest : undefined;
  const close = () => setWriting(undefined);

  // Whatever ends a request also stops the engine's work on it: a key, another item or language, or another view.
  useLayoutEffect(() => () => latest?.work.abort(), [latest?.work]);
  useLayoutEffect(close, [file, captions]);
  useLayoutEffect(() => {
    if (writing?.span && writing.span.text !== box.current?.value) close();
  });

  async function start(): Promise<void> {
    if (!box.current) return;
    const span = spanIn(box.current, captions.of(file)?.item.sentences ?? []);
    const work = new AbortController();
    const { signal } = work;
    const update = (news: Partial<ProposalRequest>) =>
      setWriting((now) => (now?.work === work ? { ...now, ...news } : now));
    box.current.focus();
    setWriting({ file, work, span, active: 0 });
    announce('Writing');
    try {
      const wishes = await folder.prepareWriting(file);
      const onProgress: CallOptions['onProgress'] = (news) => 'findings' in news || update(news);
      const options = { ...wishes, typed: span?.typed, signal, onProgress };
      const proposals = await folder.describe(file, proposalCount, options);
      const written = lettersOf(span ? '' : box.current?.value);
      const candidates = proposals.filter(({ text }) => !written.includes(lettersOf(text)));
      if (proposals.length > 0 && candidates.length === 0)
        update({ remark: 'The caption has every suggested sentence already.' });
      update({ candidates });
    } catch (error) {
      update({ candidates: [], failure: messageOf(error) });
    }
  }

  function take({ text }: Proposal): void {
    const { current } = box;
    if (!current || current.readOnly) return;
    const span = writing?.span;
    if (span) typeInto(current, text, span.start, span.end);
    else typeInto(current, /(^|\n)$/.test(current.value) ? text : `\n${text}`);
  }

  /** Hears a key before the box and the view do, and keeps from them those that it uses. */
  function onKeyDown(event: KeyboardEvent): void {
    if (!writing || event.isComposing) return;
    const { candidates, active } = writing;
    const { key, target, shiftKey, altKey } = event;
    const count = candidates?.length ?? 0;
    if (key === 'Escape') {
      if (!candidates) announce('Stopped writing');
      close();
    } else if (target !== box.current || shiftKey || altKey || candidates?.length === 0) return;
    else if (key === 'Enter' || (key === 'Tab' && candidates)) {
      // A draft has not been checked, so an early Enter takes nothing.
      if (!candidates) announce('Still writing');
      else take(candidates[active]);
      // Ctrl+Enter goes on, to save the sentence and step.
      if (candidates && stepFor(event) === 'review') return;
    } else if (candidates && (key === 'ArrowDown' || key === 'ArrowUp'))
      setWriting({ ...writing, active: (active + (key === 'ArrowDown' ? 1 : count - 1)) % count });
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  const zone: Zone | undefined = writing?.candidates?.length ? 'proposals' : writing && 'writing';
  return { box, writing, zone, start, close, take, onKeyDown };
}

export type Proposing = ReturnType<typeof useProposals>;

const listId = 'proposals';
const optionId = (index: number) => `proposal-${index}`;

/** What tells a screen reader of the list, and of the candidate that Enter would take. */
export const proposalAttributes = ({ writing }: Proposing) =>
  writing?.candidates?.length
    ? { 'aria-controls': listId, 'aria-activedescendant': optionId(writing.active) }
    : {};

/** What was typed is quiet, so that the eye goes to what was added. */
function Continued({ text, typed = '' }: { text: string; typed?: string }) {
  const kept = text.startsWith(typed) ? typed : '';
  return (
    <span dir="auto">
      <span class="quiet">{kept}</span>
      {text.slice(kept.length)}
    </span>
  );
}

export function Proposals({ writing, take }: Proposing) {
  const element = useRef<HTMLDivElement>(null);
  const { candidates, active, remark, failure, draft, span } = writing ?? {};
  const reason = candidates?.length === 0 && !failure ? (remark ?? NO_SENTENCE) : remark;
  useLayoutEffect(() => {
    element.current?.querySelector('[aria-selected="true"]')?.scrollIntoView({ block: 'nearest' });
  }, [candidates, active]);
  useLayoutEffect(() => {
    if (candidates && !failure)
      announce(candidates.length > 0 ? counted(candidates.length, 'suggested caption') : (reason ?? ''));
  }, [candidates]);
  if (!writing) return null;

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: a click must leave the keyboard in the box.
    <div ref={element} class="proposals" onMouseDown={(event) => event.preventDefault()}>
      {!candidates && (
        <div class="proposal writing" aria-busy="true">
          {draft && <Continued text={draft} typed={span?.typed} />}
          <span class="origin quiet">
            <span class="codicon codicon-loading codicon-modifier-spin" aria-hidden="true" />
            {draft ? 'Writing. Nothing is checked yet.' : 'Looking…'}
          </span>
        </div>
      )}
      {candidates && candidates.length > 0 && (
        <div id={listId} role="listbox" aria-label="Suggested captions">
          {candidates.map((proposal, index) => (
            // biome-ignore lint/a11y/useFocusableInteractive: the box keeps the focus, and names its active option.
            // biome-ignore lint/a11y/useKeyWithClickEvents: the box has the keys.
            <div
              key={proposal.text}
              id={optionId(index)}
              class="proposal"
              role="option"
              aria-selected={index === active}
              title={proposal.sources.map(({ file, text }) => `${file}: ${text}`).join('\n')}
              onClick={singleClick(() => take(proposal))}
            >
              <Continued text={proposal.text} typed={span?.typed} />
              <span class="origin quiet">{describeProposal(proposal)}</span>
            </div>
          ))}
        </div>
      )}
      <Failure message={failure} />
      {reason && <Hint>{reason}</Hint>}
    </div>
  );
}
