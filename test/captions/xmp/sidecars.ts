import { xmpFormat } from '../../../src/captions/xmp';

export const style = { separator: ', ', ending: '' };
export const RDF = 'http://www.w3.org/1999/02/22-rdf-syntax-ns#';
export const DC = 'http://purl.org/dc/elements/1.1/';

const list = (name, values, array = 'Bag') =>
  `   <${name}>\n    <rdf:${array}>\n${values.map((value) => `     <rdf:li>${value}</rdf:li>\n`).join('')}    </rdf:${array}>\n   </${name}>\n`;
export const flat = (...values) => list('dc:subject', values);
export const tree = (...values) => list('lr:hierarchicalSubject', values);
export const tags = (...values) => list('digiKam:TagsList', values, 'Seq');

export const sidecar = (
  body = '',
  attributes = '',
) => `<?xpacket begin="\uFEFF" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
 <rdf:RDF xmlns:rdf="${RDF}">
  <rdf:Description rdf:about="" xmlns:dc="${DC}"
    xmlns:lr="http://ns.adobe.com/lightroom/1.0/" xmlns:digiKam="http://www.digikam.org/ns/1.0/"
    xmlns:Iptc4xmpCore="http://iptc.org/std/Iptc4xmpCore/1.0/xmlns/"
    xmlns:crs="http://ns.adobe.com/camera-raw-settings/1.0/" crs:Exposure2012="+0.35"${attributes}>
   <crs:Look><rdf:Description crs:Name="Vivid 🦊"/></crs:Look>
${body}  </rdf:Description>
 </rdf:RDF>
</x:xmpmeta>
${' '.repeat(100)}
<?xpacket end="w"?>`;

export const read = (text, embedded?) => xmpFormat.read(text, embedded)?.rows[0].caption;
export const edit = (text, change, embedded?) =>
  xmpFormat.edit(text, new Map([['', [change].flat()]]), { style, embedded });
