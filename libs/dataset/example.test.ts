import { EXAMPLE_DATASET_PATH, readDatasetFile } from '#libs/dataset';
import { CRITERIA, DEFAULT_RULES } from '#libs/protocol';

test.each(CRITERIA)('the example fills every stratum of $name', async (criterion) => {
  const { conversations, conclusions } = await readDatasetFile(EXAMPLE_DATASET_PATH);
  const strata = conclusions
    .map((each) => criterion.assess(each, (id) => conversations.find((other) => other.id === id)))
    .filter(({ judged }) => judged)
    .map(({ judged }) => criterion.stratum(judged, DEFAULT_RULES));
  expect(new Set(strata)).toEqual(new Set(Object.keys(criterion.targets(2))));
});
