import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { peopleFieldsIn, peopleOf } from '../../../src/captions/xmp/people';
import { bag, facesOf, packetWith, regionsOf } from '../../fixtures/regions';

const peopleIn = (fields: string) => peopleOf(peopleFieldsIn(packetWith(fields)));
const struct = (fields: string) => `<rdf:li rdf:parseType="Resource">${fields}</rdf:li>`;
const field = (name: string, content: string) => `<${name}>${content}</${name}>`;
const list = (name: string, ...values: string[]) =>
  field(name, bag(values.map((value) => field('rdf:li', value))));
const alt = (name: string, value: string) =>
  field(
    name,
    `<rdf:Alt><rdf:li xml:lang="x-default">${value}</rdf:li><rdf:li xml:lang="de">Andere</rdf:li></rdf:Alt>`,
  );
const typed = (name: string, type: string) => struct(field('mwg-rs:Name', name) + field('mwg-rs:Type', type));
const showing = (type: string) =>
  field(
    'ext:rCtype',
    bag([struct(list('xmp:Identifier', `http://cv.iptc.org/newscodes/imageregiontype/${type}`))]),
  );

describe('the people in XMP', () => {
  it.each([
    [
      'attributes',
      facesOf('Ada', 'ada', '', 'Unknown', 'Person 2', 'Unnamed Face', 'ffffffffffffffff', '12'),
    ],
    [
      'elements',
      regionsOf([typed('Ada', 'Face'), typed('Rex', 'Pet'), typed('AF', 'Focus'), typed('A1', 'BarCode')]),
    ],
    ['no type', regionsOf(['<rdf:li mwg-rs:Name="Ada"/>', '<rdf:li mwg-rs:Type="Face"/>'])],
    [
      "Microsoft's form",
      field(
        'MP:RegionInfo',
        field('rdf:Description', field('MPRI:Regions', bag(['<rdf:li MPReg:PersonDisplayName="Ada"/>']))),
      ),
    ],
    [
      "ACDSee's form",
      regionsOf(
        [
          ['Ada', 'manual'],
          ['Bob', 'denied'],
        ].map(([name, how]) => `<rdf:li acdsee-rs:Name="${name}" acdsee-rs:NameAssignType="${how}"/>`),
        'acdsee-rs',
      ),
    ],
    ["IPTC's list", list('ext:PersonInImage', 'Ada')],
    ["IPTC's details", field('ext:PersonInImageWDetails', bag([struct(alt('ext:PersonName', 'Ada'))]))],
    [
      "IPTC's regions",
      field(
        'ext:ImageRegion',
        bag([
          struct(alt('ext:Name', 'Listener 1') + showing('human') + list('ext:PersonInImage', 'Ada')),
          struct(alt('ext:Name', 'Rex') + showing('animal')),
        ]),
      ),
    ],
    ['a named human', field('ext:ImageRegion', bag([struct(alt('ext:Name', 'Ada') + showing('human'))]))],
  ])('are read from %s', (_, fields) => expect(peopleIn(fields)).toEqual(['Ada']));

  it('come back as written, and a packet that is cut short never throws', () => {
    const names = fc.subarray(["O'Neil & <Co>", 'Hopper, Grace', '山田 太郎', 'Zoë "Z"', 'Face Value', 'Ed']);
    fc.assert(
      fc.property(names, fc.nat(1200), (people, cut) => {
        expect(peopleIn(facesOf(...people))).toEqual(people);
        const read = peopleOf(peopleFieldsIn(packetWith(facesOf(...people)).slice(0, cut)));
        expect(people).toEqual(expect.arrayContaining(read));
      }),
    );
  });
});
