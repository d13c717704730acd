import assert from 'node:assert/strict';
import { afterEach, describe, it } from 'mocha';
import * as vscode from 'vscode';
import { addFile, addItem, cleanUp, completions, eventually, offered, typeInto } from './steps';

describe('Completion', () => {
  afterEach(cleanUp);

  it('ranks by the picture and leaves out what the caption has', async () => {
    const document = await typeInto((await addItem('sea', '')).caption, 'blue, ');
    await eventually(async () =>
      assert.deepEqual((await offered(document)).slice(0, 2).sort(), ['sea', 'waves']),
    );
    assert.ok(!(await offered(document)).includes('blue'));
    assert.equal(document.languageId, 'caption');
  });

  it('replaces the whole keyword when its second word is typed', async () => {
    const document = await typeInto((await addItem('grass', '')).caption, 'green, gras');
    await eventually(async () => assert.equal((await offered(document))[0], 'tall grass'));
    const [{ range }] = await completions(document);
    assert.equal(document.getText('replacing' in range ? range.replacing : range), 'gras');
  });

  it('shows the pictures behind a suggestion', async () => {
    const document = await typeInto((await addItem('sun', '')).caption, 'circ');
    await eventually(async () => {
      const [{ documentation, detail }] = await completions(document, { resolve: 1 });
      assert.match(detail, /on 8 pictures/);
      assert.match((documentation as vscode.MarkdownString).value, /!\[\]\(data:image.*Learned from sun/s);
    });
  });

  it('takes a saved caption into the very next completion', async () => {
    const document = await typeInto((await addItem('sun', '')).caption, 'zen');
    const { caption } = await addItem('sun', '');
    await eventually(async () =>
      assert.ok((await offered(await typeInto(caption, 'red, '))).includes('sun')),
    );
    for (const keyword of ['zenith', 'zenana', 'zen garden']) {
      const edited = await typeInto(caption, `red, ${keyword}`);
      assert.ok(!(await offered(document)).includes(keyword));
      await edited.save();
      assert.deepEqual(await offered(document), [keyword]);
    }
  });

  it('stays out of text files that are not captions', async () => {
    const boxes = (await addItem('sun', '0 0.5 0.5 0.2 0.3\n')).caption;
    for (const uri of [boxes, await addFile('notes.txt', 'red, '), await addFile('robots.txt', 'red, ')]) {
      const { document } = await vscode.window.showTextDocument(uri);
      assert.deepEqual(await offered(document), []);
      assert.equal(document.languageId, 'plaintext');
    }
  });
});
