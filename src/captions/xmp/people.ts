/** The people whom photo programs have named in a picture's XMP. These fields are only ever read. */
import { termOf } from '../term';
import { isRdf, parsePacket, textOf } from './packet';
import { isElement, type XmlNode } from './xml';

const MWG = 'http://www.metadataworkinggroup.com/schemas/regions/';
const ACDSEE = 'http://ns.acdsee.com/regions/';
const IPTC = 'http://iptc.org/std/Iptc4xmpExt/2008-02-29/';
const MICROSOFT = 'http://ns.microsoft.com/photo/1.2/';

/** The names in each field that a packet has, by the field's full name. As with keywords, an empty field overrides. */
export type PeopleFields = Record<string, string[]>;

/** Programs differ in the scheme and the last slash of a namespace. */
const fullName = (uri: string, local: string) => `${uri.replace(/^https?:\/\/|[/#]$/g, '')}/${local}`;

/** A structure's fields are attributes or elements, of its own or of an `rdf:Description` inside it. */
function membersOf(node: XmlNode): XmlNode[] {
  if (!isElement(node)) return [];
  const inner = node.children.filter((child) => isRdf(child, 'Description'));
  return [node, ...inner].flatMap(({ attributes, children }) => [...attributes, ...children]);
}

/** The items of an array, or else the one value. Of a text in several languages, the first, which is the default. */
function valuesOf(node: XmlNode): XmlNode[] {
  const array = isElement(node) && node.children.find((child) => isRdf(child, 'Bag', 'Seq', 'Alt'));
  return array ? array.children.slice(0, isRdf(array, 'Alt') ? 1 : undefined) : [node];
}

const at = (node: XmlNode, name: string) =>
  membersOf(node)
    .filter(({ local }) => local === name)
    .flatMap(valuesOf);
const textsAt = (node: XmlNode, name: string) => at(node, name).map(textOf);

/** Other types are `Pet`, `Focus` and `BarCode`. ACDSee also keeps its guesses, and the names that were refused. */
const facesIn = (regions: XmlNode) =>
  at(regions, 'RegionList')
    .filter((region) => textsAt(region, 'Type').every((type) => /^(?:face)?$/i.test(type)))
    .filter((region) => !textsAt(region, 'NameAssignType').some((type) => /denied|suggest/i.test(type)))
    .flatMap((region) => textsAt(region, 'Name'));

const detailedIn = (people: XmlNode[]) => people.flatMap((person) => textsAt(person, 'PersonName'));

/** A region's own name is a label such as "Listener 1", which serves only for a human who has no other. */
function peopleInRegion(region: XmlNode): string[] {
  const named = [...textsAt(region, 'PersonInImage'), ...detailedIn(at(region, 'PersonInImageWDetails'))];
  const isHuman = at(region, 'rCtype')
    .flatMap((type) => textsAt(type, 'Identifier'))
    .some((identifier) => identifier.endsWith('/imageregiontype/human'));
  return named.length === 0 && isHuman ? textsAt(region, 'Name') : named;
}

const READERS = new Map<string, (field: XmlNode) => string[]>([
  [fullName(MWG, 'Regions'), facesIn],
  [fullName(ACDSEE, 'Regions'), facesIn],
  [
    fullName(MICROSOFT, 'RegionInfo'),
    (info) => at(info, 'Regions').flatMap((region) => textsAt(region, 'PersonDisplayName')),
  ],
  [fullName(IPTC, 'PersonInImage'), (field) => valuesOf(field).map(textOf)],
  [fullName(IPTC, 'PersonInImageWDetails'), (field) => detailedIn(valuesOf(field))],
  [fullName(IPTC, 'ImageRegion'), (field) => valuesOf(field).flatMap(peopleInRegion)],
]);
const MAY_HAVE_PEOPLE = /:(?:Regions|PersonInImage|ImageRegion)/;

/** What programs call a face that nobody has named: digiKam's tags, numbered faces, and Picasa's identifiers. */
const PLACEHOLDER =
  /^\W*(?:(?:(?:unknown|unnamed|unconfirmed|ignored|untitled|no name|unbekannt|inconnu|desconocido|sconosciuto|onbekend)(?: (?:person|people|face))?|person|face|none|null|undefined)[\s#-]*\d*|[\da-f]{16})\W*$/;
/** Far beyond any real name, and any group photo. They bound the work on a damaged file. */
const [LONGEST_NAME, MOST_PEOPLE] = [200, 1000];

const isName = (text: string) =>
  text.length <= LONGEST_NAME &&
  /\p{L}/u.test(text) &&
  !(/^[ -~]+$/.test(text) && PLACEHOLDER.test(termOf(text)));

/** Damage is read past. Undefined if the text has none of the fields. */
export function peopleFieldsIn(text: string): PeopleFields | undefined {
  const blocks = (MAY_HAVE_PEOPLE.test(text) && parsePacket(text, true)?.blocks) || [];
  let fields: PeopleFields | undefined;
  for (const field of blocks.flatMap(membersOf)) {
    const key = fullName(field.uri, field.local);
    const names = READERS.get(key)?.(field).map((name) => name.replace(/[\s\p{Cc}]+/gu, ' ').trim());
    if (names) fields = { ...fields, [key]: [...(fields?.[key] ?? []), ...names.filter(isName)] };
  }
  return fields;
}

/** The fields of several packets or files, with the names of all. */
export function mergePeople(all: (PeopleFields | undefined)[]): PeopleFields | undefined {
  let merged: PeopleFields | undefined;
  for (const [key, names] of all.flatMap((fields) => Object.entries(fields ?? {})))
    merged = { ...merged, [key]: [...(merged?.[key] ?? []), ...names] };
  return merged;
}

/** Each person once. A sidecar's field replaces the same field inside the picture. */
export function peopleOf(embedded?: PeopleFields, sidecars?: PeopleFields): string[] {
  const seen = new Set<string>();
  return Object.values({ ...embedded, ...sidecars })
    .flat()
    .filter((name) => !seen.has(termOf(name)) && seen.add(termOf(name)))
    .slice(0, MOST_PEOPLE);
}
