import { counted, percent } from './index.js';

test('a count agrees with its noun', () => {
  expect([0, 1, 1200].map((count) => counted(count, 'pair'))).toEqual([
    '0 pairs',
    '1 pair',
    '1,200 pairs',
  ]);
});

test.each([
  [0, '0.0%'],
  [-1e-12, '0.0%'],
  [0.0001, '0.1%'],
  [0.25, '25.0%'],
  [0.9999, '99.9%'],
  [1, '100.0%'],
  [null, null],
])('a share of %s reads as %s', (share, words) => {
  expect(percent(share)).toBe(words);
});
