import { describeTime } from './stated-time.js';

test.each([
  ['2025', /^A year: 2025$/],
  [' 2025-04 ', /^A month: April 2025$/],
  ['2024-02-29', /^A day: Thursday,? 29 February 2024$/],
  ['2025-04 to 2025', /^A range: April 2025 to 2025$/],
  ['2025-06 to 2025-04', /^A range that ends before it starts/],
  ['2025-02-29', /^Free text/],
  ['2025-13', /^Free text/],
  ['04/05/2025', /^Free text/],
  ['2024 to the present', /^Free text/],
])('reads %s back', (time, expected) => {
  expect(describeTime(time)).toMatch(expected);
});
