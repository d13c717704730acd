import assert from 'node:assert/strict';
import { afterEach, describe, it } from 'mocha';
import * as vscode from 'vscode';
import { addByCommand, addItem, cleanUp, eventually, offered, onDisk, typeInto } from './steps';

const undo = () => vscode.commands.executeCommand('captionwalk.undo');

describe('Suggest Keywords and undo', () => {
  afterEach(cleanUp);

  it('creates a sidecar, which undo removes', async () => {
    const { picture, caption } = await addItem('sea');
    await addByCommand(picture, 'waves');
    assert.equal(onDisk(caption).trim(), 'waves');
    await undo();
    assert.equal(onDisk(caption), undefined);
  });

  it('acts on the active caption when run from the palette', async () => {
    const { caption } = await addItem('sun', 'red');
    const { document } = await vscode.window.showTextDocument(caption);
    await eventually(async () => assert.ok((await offered(document)).includes('red')));
    await addByCommand(undefined, 'circle');
    assert.equal(onDisk(caption), 'red, circle');
  });

  it('undoes a change to an unsaved buffer, and not the written one before it', async () => {
    const [written, unsaved] = [await addItem('sun', 'red'), await addItem('sea', 'blue')];
    await addByCommand(written.picture, 'circle');
    const document = await typeInto(unsaved.caption, 'blue, 🌊');
    await addByCommand(unsaved.picture, 'waves');
    assert.equal(document.getText(), 'blue, 🌊, waves');
    assert.equal(onDisk(unsaved.caption), 'blue');
    await undo();
    assert.equal(document.getText(), 'blue, 🌊');
    assert.equal(onDisk(written.caption), 'red, circle');
  });

  it('does not undo beneath unsaved changes, and does once they are reverted', async () => {
    const { picture, caption } = await addItem('sun', 'red');
    await addByCommand(picture, 'circle');
    const document = await typeInto(caption, 'red, circle, mine');
    await undo();
    assert.equal(onDisk(caption), 'red, circle');
    await vscode.commands.executeCommand('workbench.action.files.revert');
    await eventually(() => assert.ok(!document.isDirty));
    await undo();
    assert.equal(onDisk(caption), 'red');
  });
});
