import type { SampledPair } from '#events';
import { criterionNamed, pagesOf } from '#libs/protocol';
import type { Forecast } from './forecast-schema.js';

const SECONDS_PER_ANSWER = 30;
// Characters, since not every script has spaces: about 200 English words.
const CHARACTERS_READ_PER_MINUTE = 1100;

export function workloadOf(
  pairs: SampledPair[],
  responses: number,
  charactersPerConversation: number,
): Forecast['workload'] {
  const judgments = pairs.flatMap(({ criterion }) => criterionNamed(criterion).judgments);
  const pages = judgments.flatMap(pagesOf);
  const answers = responses * pages.length;
  const reads = responses * pages.reduce((sum, page) => sum + (page.conversationsRead ?? 0), 0);
  const minutes =
    (answers * SECONDS_PER_ANSWER) / 60 +
    (reads * charactersPerConversation) / CHARACTERS_READ_PER_MINUTE;
  return {
    tasks: judgments.length,
    answers,
    conversation_reads: reads,
    hours: Math.round(minutes / 6) / 10,
  };
}
