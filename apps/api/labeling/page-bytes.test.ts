import fc from 'fast-check';
import { pageBytes } from './page-bytes.js';

const text = fc.string({
  unit: fc.constantFrom(
    '"conversation":0',
    '"conversation":',
    '"',
    '\\',
    '\0',
    '\ud800',
    '東',
    'a',
  ),
});
const conversation = fc.array(fc.record({ speaker: text, text, timestamp: fc.option(text) }));

test("a page's bytes are its JSON, whatever its texts hold and however often it is served", () => {
  const task = fc.record({
    conclusion: text,
    conversation,
    comparisons: fc.array(fc.record({ key: text, conversation })),
    time: text,
  });

  fc.assert(
    fc.property(fc.record({ task }), (page) => {
      expect(pageBytes(page).toString()).toBe(JSON.stringify(page));
      expect(pageBytes(page).toString()).toBe(JSON.stringify(page));
    }),
    { seed: 1 },
  );
});
