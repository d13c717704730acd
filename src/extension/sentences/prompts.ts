/** The prompt in which a sentence is edited before it is written. */

import * as vscode from 'vscode';
import { messageOf } from '../../protocol/wording';
import { withoutIcons, withoutLinks } from '../markup';
import type { PicturePane } from './picture-pane';

interface SentencePrompt {
  title: string;
  draft: string;
  prompt: string;
  pane: PicturePane;
  /** Resolves to the reason if the sentence was not written. */
  write(sentence: string): Promise<string | undefined>;
}

/** Lets the user edit a sentence, which comes back in its box until it is written or emptied. False after Escape. */
export async function editSentence(asked: SentencePrompt): Promise<boolean> {
  const { title, draft, prompt, pane } = asked;
  pane.showText(draft);
  const typed = await vscode.window.showInputBox({
    title,
    prompt: withoutIcons(withoutLinks(prompt)),
    value: draft,
    // With the draft selected, the first key would wipe it.
    valueSelection: [draft.length, draft.length],
    ignoreFocusOut: true,
    validateInput: (text) => void pane.showText(text),
  });
  return typed !== undefined && writeSentence({ ...asked, draft: typed });
}

/** Writes a sentence as it is, and has it edited only if it is refused. */
export async function writeSentence(asked: Omit<SentencePrompt, 'prompt'>): Promise<boolean> {
  const sentence = asked.draft.trim();
  const reason = sentence ? await asked.write(sentence).catch(messageOf) : undefined;
  if (reason === undefined) return true;
  const advice = 'Put that right or change the sentence, and try again.';
  return editSentence({ ...asked, prompt: `Not saved. ${reason.replace(/\.?$/, '.')} ${advice}` });
}
