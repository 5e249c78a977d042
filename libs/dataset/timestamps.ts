import { LRUCache } from 'lru-cache';
import { DateTime } from 'luxon';
import type { Conversation, Message } from '#libs/protocol';

const MAX_TIMESTAMP_CHARACTERS = 100;

// From 1973 to 2286. A smaller number is more likely a turn or an offset than a date.
const EPOCH_SECONDS_OR_MILLISECONDS = /^(\d{9,10}|\d{12,13})(\.\d+)?$/;

const SECONDS = String.raw`(?::(?:[0-5]\d|60)(?:[.,]\d+)?)?`;
const CLOCK_12 = String.raw`(?:0?[1-9]|1[0-2])(?:[:.][0-5]\d${SECONDS})?\s*[ap]\.?m\b\.?`;
const CLOCK_24 = String.raw`(?:[01]?\d|2[0-3]):[0-5]\d${SECONDS}`;
const ZONE_NAME = String.raw`\s*(?:Z|UTC?|GMT|[ECMP][SD]T|[CEW]ES?T|[BIJK]ST|AE[SD]T)\b`;
const OFFSET = String.raw`\s*[+-](?:[01]?\d|2[0-3])(?::?[0-5]\d)?`;
const ZONE = String.raw`(?:${ZONE_NAME})?(?:${OFFSET})?(?:\s*\([^)]+\)|\[[^\]]+\])?`;
const TIME_OF_DAY = new RegExp(
  String.raw`(?:^|[\s,]|(?<=\d)T|(?<=日))(?:${CLOCK_12}|${CLOCK_24})${ZONE}(?=$|[\s,])`,
  'i',
);

const NAMED_MONTH_FORMATS = ['', 'EEE ', 'EEEE '].flatMap((weekday) =>
  ['MMM', 'MMMM'].flatMap((month) => [`${weekday}d ${month} yyyy`, `${weekday}${month} d yyyy`]),
);
const DATE_FORMATS = ['yyyy M d', ...NAMED_MONTH_FORMATS, 'yyyy MMM d', 'd M yyyy', 'M d yyyy'];
const BRACKETED_WEEKDAY = /\((mon|tue|wed|thu|fri|sat|sun)[a-z]*\)/i;
const IN_ENGLISH = { locale: 'en-US', zone: 'utc' };

function namesOneDay(date: string): boolean {
  const words = date
    .replace(BRACKETED_WEEKDAY, '')
    .replace(/(?<=\d)(st|nd|rd|th)\b|\b(on|at|of|the)\b|(?<=\bsep)t\b/gi, '')
    .replace(/[\s,./年月日-]+/g, ' ')
    .trim();
  const readings = DATE_FORMATS.map((format) => DateTime.fromFormat(words, format, IN_ENGLISH));
  return new Set(readings.flatMap((reading) => reading.toISODate() ?? [])).size === 1;
}

// Many timestamps fall on few days, and trying every format is slow.
const days = new LRUCache<string, boolean>({ max: 50_000, memoMethod: namesOneDay });

function isRarerStandardForm(text: string): boolean {
  // Luxon would also take a time without a date.
  const opensWithIsoDate = /^\d{4}(-\d\d(-|$)|-?W\d|-\d{3}(T|$)|\d{4}(T|$))/.test(text);
  const parsed = opensWithIsoDate ? DateTime.fromISO(text, IN_ENGLISH) : DateTime.fromRFC2822(text);
  return parsed.isValid;
}

/** Whether a reader can tell which time is meant. 01/02/2024 has two readings, so it does not parse. */
export function isParseableTimestamp(timestamp: string): boolean {
  const text = timestamp.trim();
  if (text.length > MAX_TIMESTAMP_CHARACTERS) {
    return false;
  }
  if (EPOCH_SECONDS_OR_MILLISECONDS.test(text)) {
    return true;
  }
  const date = text.replace(TIME_OF_DAY, ' ');
  const mayBeSpelledDate = !date.includes(':') && /(?<!\d)\d{4}(?!\d)/.test(date);
  return (mayBeSpelledDate && days.memo(date)) || isRarerStandardForm(text);
}

export function datingOf(messages: Message[]): Conversation['dating'] {
  let last: string | null = null;
  for (const { timestamp } of messages) {
    if (timestamp !== null && timestamp !== last && !isParseableTimestamp(timestamp)) {
      return 'unparseable_timestamp';
    }
    last = timestamp ?? last;
  }
  return last === null ? 'no_timestamp' : 'dated';
}
