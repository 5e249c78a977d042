import { isParseableTimestamp } from '#libs/dataset';

test.each([
  '2026-03-09T10:15:00+01:00',
  '2026-03-09t10:15:00.123456z',
  '2026-03-09 10:15:00+00',
  '2026-03-09 10:15:00 UTC',
  '2026-03-09T10:15:00+01:00[Europe/Lisbon]',
  '2026-03-09',
  '2026-03',
  '2024-02-29',
  '20260309T101500Z',
  '2026-W11-1',
  'Mon, 08 May 2023 13:56:00 +0200',
  '8 May 23 13:56 GMT',
  'Mon May 08 2023 13:56:00 GMT+0200 (Central European Summer Time)',
  'Mon May  8 13:56:00 2023',
  '1683554160',
  '1683554160.25',
  '1683554160000',
  '1:56 pm on 8 May, 2023',
  'May 8, 2023',
  'Monday, May 8th, 2023 at 1:56\u202fPM',
  'Sept. 3, 2023, 9 a.m.',
  '08-MAY-2023',
  '2023/05/08 13:56',
  '25/12/2023',
  '2023/05/20 (Sat) 02:21',
  '12/25/2023 1:56:07 PM',
  '25.12.2023',
  '05/05/2023',
  '2023年5月8日 13:56',
])('%s parses', (timestamp) => {
  expect(isParseableTimestamp(timestamp)).toBe(true);
});

test.each([
  '01/02/2024',
  '01.02.2024 10:00',
  '25/12/23',
  '2023-02-29',
  '2023-13-01T10:00:00Z',
  '2023-05-08T25:00:00',
  '2023-05-08 10:61',
  '31 April 2023',
  'Tuesday, May 8, 2023',
  '13:56 pm on 8 May, 2023',
  '13:56',
  '1356',
  '135600',
  '3',
  'May 8',
  'yesterday',
  'session 1',
])('%s does not parse', (timestamp) => {
  expect(isParseableTimestamp(timestamp)).toBe(false);
});
