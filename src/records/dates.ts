/** Dates as programs and spreadsheets save them. */

const ISO = /^\d{4}[-/]\d\d[-/]\d\d(?:[T ]\d\d:\d\d(?::[\d.]+)?)?(Z|[-+]\d\d:?\d\d)?$/;
const TIME = /,?(?: at)? (\d\d?):(\d\d)(?::(\d\d))?\s?([ap]m)?(?: (?:gmt|utc))?$/;
const SLASHED = /^[0-3]?\d([-/])[0-3]?\d\1(?:\d\d){1,2}$/;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /;
const MONTH = String.raw`(?<month>\p{L}{3,10})\.?`;
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th|er|\.)?`;
const YEAR = String.raw`(?<year>\d{4}|\d\d)`;
const GAP = '(?:,? | de | of |[-/])';

/** `10 Mar 2024` and `10-Mar-24`, `March 10, 2024`, `2024-Mar-10`, `Mar 2024`, and `10.03.2024`. */
const FORMS = [
  [DAY, MONTH, YEAR].join(GAP),
  [MONTH, DAY, YEAR].join(GAP),
  [String.raw`(?<year>\d{4})`, MONTH, DAY].join(GAP),
  [MONTH, String.raw`(?<year>\d{4}|(?<=-)\d\d)`].join(GAP),
  String.raw`(?<day>\d\d?)\.(?<month>\d\d?)\.(?<year>\d{4})`,
].map((form) => new RegExp(`^${form}$`, 'u'));

let monthNames: Map<string, number> | undefined;

/** From 0. A name may be cut short, as in `Sept`. */
function monthOf(name: string): number {
  monthNames ??= new Map(
    ['nl', 'pt', 'it', 'es', 'fr', 'de', 'en'].flatMap((language) => {
      const { format } = new Intl.DateTimeFormat(language, { month: 'long', timeZone: 'UTC' });
      return Array.from({ length: 12 }, (_, month) => {
        const whole = format(Date.UTC(2000, month)).toLowerCase();
        return [3, 4, whole.length].map((length) => [whole.slice(0, length), month] as const);
      }).flat();
    }),
  );
  return monthNames.get(name) ?? Number(name) - 1;
}

function writtenDate(text: string): number {
  const [time = '', hour = 0, minute = 0, second = 0, half] = TIME.exec(text) ?? [];
  const date = text.slice(0, text.length - time.length).replace(WEEKDAY, '');
  const parts = FORMS.find((form) => form.test(date))?.exec(date)?.groups;
  if (!parts) return Number.NaN;
  const [month, day] = [monthOf(parts.month), Number(parts.day ?? 1)];
  if (!(month >= 0 && month < 12 && day >= 1 && day <= 31)) return Number.NaN;
  // Spreadsheets take 30 to 99 for years of the last century.
  const century = parts.year.length > 2 ? 0 : Number(parts.year) < 30 ? 2000 : 1900;
  const hours = half ? (Number(hour) % 12) + (half === 'pm' ? 12 : 0) : Number(hour);
  return Date.UTC(century + Number(parts.year), month, day, hours, Number(minute), Number(second));
}

/** In milliseconds, or NaN. A time with no zone is taken as UTC, so that a table reads alike everywhere. */
export function dateOf(text: string): number {
  const date = ISO.exec(text);
  if (!date) return writtenDate(text.toLowerCase());
  const iso = text.replaceAll('/', '-').replace(' ', 'T');
  return Date.parse(date[1] || !iso.includes('T') ? iso : `${iso}Z`);
}

/** `3/10/2024` is a date too, though nothing in it says whether the day or the month comes first. */
export const isDate = (text: string) =>
  !Number.isNaN(dateOf(text)) || SLASHED.test(text.toLowerCase().replace(TIME, ''));
