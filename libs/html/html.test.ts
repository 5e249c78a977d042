import fc from 'fast-check';
import { parseHTML } from 'linkedom';
import { html, page, table } from '#libs/html';

const markupLike = fc
  .array(fc.constantFrom('<script>', '</td>', '"', "'", '&amp;', '<!--', ' onload=', 'é東', '>'))
  .map((pieces) => pieces.join(''));

test('any text stays text in a cell and in an attribute', () => {
  fc.assert(
    fc.property(markupLike, (text) => {
      const columns = [{ heading: 'Text', cell: (row) => html`<b title="${row}">${row}</b>` }];
      const { document } = parseHTML(page({ title: text, body: table(columns, [text]) }));

      expect(document.querySelector('td b').textContent).toBe(text);
      expect(document.querySelector('td b').getAttribute('title')).toBe(text);
      expect(document.querySelectorAll('script')).toHaveLength(0);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('lists are joined, 0 is shown and absent parts leave no trace', () => {
  expect(html`${[0, '<', null, undefined, false, [html`<i>x</i>`]]}`.markup).toBe('0&#60;<i>x</i>');
});

test('a page allows no script and no request', () => {
  const { document } = parseHTML(page({ title: 'Report', body: null }));

  expect(document.querySelector('meta[http-equiv]').getAttribute('content')).toMatch(
    /^default-src 'none';/,
  );
});
