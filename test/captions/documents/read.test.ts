import { describe, expect, it } from 'vitest';
import { picturesShown, readDocument } from '../../../src/captions/documents/index';

const brief = (path, text) =>
  readDocument(path, text).figures.map(({ image, alt, caption }) => [image, alt, caption]);
const texts = (path, text) => readDocument(path, text).blocks.map((block) => block.text);

describe('Markdown', () => {
  it('gives the title, the plain text, and where each figure stands and is mentioned', () => {
    const text =
      '---\ntitle: "Foxes: a life"\n---\n## Winter\n\nThey **hunt**{: .term} mice ([see](#den)).\n\n![A *red* fox](fox.png "Caf&eacute;"){: #den}\n\n- Snow\n';
    expect(readDocument('a.md', text)).toEqual({
      title: 'Foxes: a life',
      blocks: [
        { kind: 'heading', text: 'Winter' },
        { kind: 'paragraph', text: 'They hunt mice (see).' },
        { kind: 'item', text: 'Snow' },
      ],
      figures: [
        {
          image: 'fox.png',
          alt: 'A red fox',
          caption: 'Café',
          start: text.indexOf('!['),
          end: text.indexOf('{: #'),
          line: 8,
          block: 2,
          mentionedIn: [1],
        },
      ],
    });
  });

  it('reads references, HTML, and Markdown inside HTML that asks for it', () => {
    const text = `![One][r] <img src=b.png alt="">

<figure markdown="1">
![Three][r]
<figcaption>A *bold* one</figcaption>
</figure>

> <img
>   src="d.png" alt="Four">

<div>
![Raw](no.png)
</div>

[r]: a.png 'First'
`;
    expect(brief('a.md', text)).toEqual([
      ['a.png', 'One', 'First'],
      ['b.png', '', undefined],
      ['a.png', 'Three', 'A *bold* one'],
      ['d.png', 'Four', undefined],
    ]);
  });

  it('reads nothing in code or comments, and only the pictures of navigation', () => {
    const text =
      '```\n![a](a.png)\n```\n\n    ![b](b.png)\n\n<!-- ![c](c.png)\n\n-->\n\n<nav>\n\nHome ![d](d.png)\n\n</nav>\n\nText';
    expect(readDocument('a.md', text)).toMatchObject({
      figures: [{ image: 'd.png' }],
      blocks: [{ text: 'Text' }],
    });
  });

  it('reads the same with a byte order mark and Windows line ends', () => {
    const text =
      '\ufeff---\r\ntitle: T\r\n---\r\n\r\n![A\r\nfox](a.png)\r\n\r\n<img src="b.png" alt="B">\r\n';
    const { title, figures } = readDocument('a.md', text);
    expect([title, ...figures.map(({ alt, start }) => [alt, text[start]])]).toEqual([
      'T',
      ['A fox', '!'],
      ['B', '<'],
    ]);
  });

  it('takes a space for decorative, and no alt text for missing', () => {
    expect(brief('a.md', '![ ](a.png) ![](b.png)').map(([, alt]) => alt)).toEqual(['', undefined]);
  });

  it('refuses a document past the limit', () => {
    expect(() => readDocument('a.md', 'a'.repeat(5_000_001))).toThrow(/too long/);
  });
});

describe('MDX', () => {
  it('follows imports and calls, and leaves code out of the text', () => {
    const text = `import fox from './fox.png';

<Image src={fox} alt={"A fox"} />

<img src={require('./b.png').default} />

Some {1 + 1} text {/* ![c](c.png) */}`;
    expect(brief('a.mdx', text)).toEqual([
      ['./fox.png', 'A fox', undefined],
      ['./b.png', undefined, undefined],
    ]);
    expect(texts('a.mdx', text)).toEqual(['Some text']);
  });

  it('is read as Markdown while it is half typed', () => {
    expect(brief('a.mdx', '![A](a.png)\n\n<Note a={')).toEqual([['a.png', 'A', undefined]]);
  });
});

describe('HTML', () => {
  it('gives a figcaption before a title, and no text of scripts or navigation', () => {
    const text = `<!doctype html><title>A &amp; B</title><script>"<img src=no.png>"</script>
<nav><img src=logo.png>Home</nav><p>One<p>Two <a href="#f">there</a>
<FIGURE id=f><picture><source srcset=a.webp><IMG SRC=a.png TITLE=T></picture><figcaption>A <i>fox</i></figcaption></FIGURE>`;
    expect(readDocument('a.html', text)).toMatchObject({
      title: 'A & B',
      blocks: [{ text: 'One' }, { text: 'Two there' }],
      figures: [{ image: 'logo.png' }, { image: 'a.png', caption: 'A fox', block: 2, mentionedIn: [1] }],
    });
  });
});

describe('what a document says of a picture', () => {
  it('is not a file name, a placeholder or an empty alt', () => {
    const text = '![IMG_1.JPG](a.png) ![red fox](red-fox.png) ![alt text](c.png) <img src="d.png" alt="">';
    expect(picturesShown('a.md', text).flatMap(({ sentences }) => sentences)).toEqual([]);
  });

  it('has the words of its own section, and not of the next', () => {
    const [{ words }] = picturesShown('a.md', '# Foxes\n\nThe den is in the snow.\n\n![](a.png)\n\n## Owls');
    expect(words).toEqual(['foxes', 'den', 'snow']);
  });
});
