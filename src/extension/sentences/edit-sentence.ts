import * as vscode from 'vscode';
import { messageOf } from '../../protocol/wording';
import { withoutLinks } from '../wording';

interface SentencePrompt {
  title: string;
  draft: string;
  prompt: string;
  /** Resolves to the reason if the sentence was not written. */
  write(sentence: string): Promise<string | undefined>;
}

/** Lets the user edit a sentence, which comes back in its box until it is written or emptied. False after Escape. */
export async function editSentence({ title, draft, prompt, write }: SentencePrompt): Promise<boolean> {
  const typed = await vscode.window.showInputBox({
    title,
    prompt: withoutLinks(prompt),
    value: draft,
    // With the draft selected, the first key would wipe it.
    valueSelection: [draft.length, draft.length],
    ignoreFocusOut: true,
  });
  if (typed === undefined) return false;
  const reason = typed.trim() ? await write(typed.trim()).catch(messageOf) : undefined;
  if (reason === undefined) return true;
  const advice = 'Put that right or change the sentence, and try again.';
  return editSentence({
    title,
    draft: typed,
    prompt: `Not saved. ${reason.replace(/\.?$/, '.')} ${advice}`,
    write,
  });
}
