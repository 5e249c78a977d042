import { compareRun } from '#libs/report';
import { countBatch, countCell, fixture, nearly, runOf, smallBatch } from './batches.js';

const flipped = (pair) => ({ ...pair, second_run: [3 - pair.judged[0]] });
const flipFirst = (count, { pairs }) =>
  pairs.map((pair, position) => (position < count ? flipped(pair) : pair));

test('the weighted difference names the winner, where McNemar favours the worse run', async () => {
  const passes = countCell('pass', 9500, 'p'.repeat(100));
  const fails = countCell('fail', 500, 'p'.repeat(60) + 'f'.repeat(40));
  const run = runOf([...flipFirst(20, passes), ...flipFirst(60, fails)]);
  const { results, fixed, broken } = await compareRun([countBatch([passes, fails])], run);

  expect(results).toMatchObject(
    nearly([
      {
        fixed: 60,
        broken: 20,
        difference: { value: 0.05 * 0.6 - 0.95 * 0.2 },
        winner: 'first',
        // 20 labels of weight 95 and 40 of weight 5: the weights of the first run.
        second: { false_fail: { rate: 1900 / 2100, n: 60 } },
      },
    ]),
  );
  expect(results[0].mcnemar_p).toBeLessThan(0.001);
  expect([fixed.length, broken.length]).toEqual([60, 20]);
  expect(broken[0]).toMatchObject({ conclusion_id: 'pass-non_holdout-0', judge: 'fail' });
});

test.each([
  [2, null],
  [20, 'second'],
])('a run that fixes %i of 40 labels makes the winner %s', async (count, winner) => {
  const passes = countCell('pass', 400, 'f'.repeat(20) + 'p'.repeat(20));
  const { results } = await compareRun([countBatch([passes])], runOf(flipFirst(count, passes)));
  expect(results[0].winner).toBe(winner);
});

test('conclusions that are missing, changed or not judged are left out and counted', async () => {
  const passes = countCell('pass', 80, 'pppppppp');
  const run = runOf(passes.pairs.slice(1));
  run.conversations.push({ id: 'same', identity: 'source' }, { id: 'edited', identity: 'other' });
  Object.assign(run.conclusions[0], { text: 'Another text.' });
  Object.assign(run.conclusions[1], { conversation_id: 'edited' });
  Object.assign(run.conclusions[2], { judge: { atomicity: { propositions: null } } });
  Object.assign(run.conclusions[3], {
    conversation_id: 'same',
    text: ' Text of  pass-non_holdout-4.',
  });

  expect((await compareRun([countBatch([passes])], run)).results).toMatchObject([
    { compared: 4, covered_share: 0.5, left_out: { missing: 1, changed: 2, not_judged: 1 } },
  ]);
});

test('a run that shares nothing with the labels is refused with the cause', async () => {
  const run = runOf(countCell('fail', 1, 'f').pairs);
  await expect(compareRun([countBatch([countCell('pass', 9, 'pp')])], run)).rejects.toThrow(
    'any label: 2 whose id is not in the run',
  );
});

describe('on the small batch', () => {
  const batch = smallBatch();
  const pairs = fixture('pairs').map((pair) => ({ ...pair, second_run: pair.judged }));
  const expected = fixture('expected');

  async function compareEdited(criterion, edit) {
    const run = runOf(pairs);
    edit(
      run.conclusions.filter(({ id }) => id.startsWith(criterion)),
      run,
    );
    const { results, diagnostics } = await compareRun([batch], run);
    const own = (row) => row.criterion === criterion;
    return { row: results.find(own), diagnostic: diagnostics.find(own) };
  }

  test('triviality carries over on the same comparisons, in any order', async () => {
    const { row, diagnostic } = await compareEdited('triviality', (conclusions) =>
      conclusions.forEach(({ judge }) => judge.triviality.comparisons.reverse()),
    );

    expect(row).toMatchObject({ compared: 16, fixed: 0, broken: 0 });
    expect(diagnostic).toMatchObject(nearly(expected.at(-2).diagnostics));
  });

  test('triviality goes by what a comparison says, not by its id', async () => {
    const { row } = await compareEdited('triviality', ([renamed, replaced], run) => {
      run.conversations.push({ id: 'renamed', identity: 'identity 0' });
      renamed.judge.triviality.comparisons[0].conversation_id = 'renamed';
      replaced.judge.triviality.comparisons[0].conversation_id = 'unseen';
    });
    expect(row).toMatchObject({ compared: 15, left_out: { other_comparisons: 1 } });
  });

  test('other claims keep the verdict, but leave the claim-level figures', async () => {
    const { row, diagnostic } = await compareEdited('entailment', ([reworded]) => {
      reworded.judge.entailment.claims[0].text = 'Another claim';
    });

    expect(row.compared).toBe(14);
    expect(diagnostic).toMatchObject({
      other_claims: 1,
      supported_fraction: { mean_absolute_difference: { n: 13 } },
    });
  });

  test.each([
    ['temporal', 1],
    ['entailment', 1],
    ['triviality', 0],
  ])('other citations leave out, of the %s labels, %i', async (name, changed) => {
    const { row } = await compareEdited(name, ([moved, kept]) => {
      moved.source_indices = [0, 1];
      kept.source_indices = [0];
    });
    expect(row.left_out.changed).toBe(changed);
  });

  test.each(['temporal', 'entailment'])(
    'a %s label is void without its citations',
    async (name) => {
      const { row } = await compareEdited(name, ([uncited], run) => {
        run.conversations.push({ id: 'same', identity: 'source' });
        uncited.conversation_id = 'same';
      });
      expect(row.left_out.changed).toBe(1);
    },
  );
});
