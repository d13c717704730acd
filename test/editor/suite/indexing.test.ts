import assert from 'node:assert/strict';
import { afterEach, describe, it } from 'mocha';
import * as vscode from 'vscode';
import { addFile, addItem, cleanUp, eventually, offered, typeInto } from './steps';

const set = (key: string, value: unknown) =>
  vscode.workspace.getConfiguration().update(key, value, vscode.ConfigurationTarget.Global);

describe('Indexing', () => {
  afterEach(async () => {
    await set('captionwalk.exclude', undefined);
    await set('files.encoding', undefined);
    await cleanUp();
  });

  it('follows captions that come and go on disk', async () => {
    const document = await typeInto((await addItem('sea', '')).caption, 'harb');
    const { caption } = await addItem('sea', 'harbour');
    await eventually(async () => assert.deepEqual(await offered(document), ['harbour']));
    await vscode.workspace.fs.delete(caption);
    await eventually(async () => assert.deepEqual(await offered(document), []));
  });

  it('names a broken picture as a problem until it is deleted', async () => {
    await vscode.window.showTextDocument((await addItem('sea', 'blue')).caption);
    const broken = await addFile('broken.png', 'not a picture');
    const sources = () => vscode.languages.getDiagnostics(broken).map(({ source }) => source);
    await eventually(() => assert.deepEqual(sources(), ['Captionwalk']));
    await vscode.workspace.fs.delete(broken);
    await eventually(() => assert.deepEqual(sources(), []));
  });

  it('takes in a hidden directory once a caption in it is opened', async () => {
    await addItem('sun', 'eclipse', '.hidden');
    const document = await typeInto((await addItem('sun', '', '.hidden')).caption, 'ecl');
    await eventually(async () => assert.equal((await offered(document))[0], 'eclipse'));
  });

  it('forgets pictures when the settings exclude them', async () => {
    const document = await typeInto((await addItem('sun', '')).caption, '');
    await eventually(async () => assert.ok((await offered(document)).includes('waves')));
    await set('captionwalk.exclude', ['sea-*']);
    await eventually(async () => {
      const terms = await offered(document);
      assert.ok(terms.includes('sun') && !terms.includes('waves'));
    });
  });

  it('reads captions in the encoding that the editor is set to', async () => {
    await addItem('sun', Buffer.from('été', 'latin1'));
    await set('files.encoding', 'windows1252');
    const document = await typeInto((await addItem('sun', '')).caption, 'ét');
    await eventually(async () => assert.equal((await offered(document))[0], 'été'));
  });
});
