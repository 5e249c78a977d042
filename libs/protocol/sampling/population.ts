import type { Partition, PopulationEntry, SampledPair } from '#events';
import { type ConversationFacts, CRITERIA } from '../criteria/index.js';
import { type Conclusion, contentDigest } from '../material.js';

/** Reduces a conclusion to the text-free facts that it is sampled by. */
export function populationEntry(
  conclusion: Conclusion,
  criteria: string[],
  conversation: (id: string) => ConversationFacts,
): PopulationEntry {
  const { identity } = conversation(conclusion.conversation_id);
  return {
    conclusion_id: conclusion.id,
    conversation: identity,
    content: contentDigest(conclusion, identity),
    criteria: Object.fromEntries(
      CRITERIA.filter(({ name }) => criteria.includes(name)).map((criterion) => [
        criterion.name,
        criterion.assess(conclusion, conversation),
      ]),
    ),
  };
}

/** The partitions in which earlier batches sampled conclusions, by criterion. */
export class EarlierPartitions {
  private readonly byId = new Map<string, Partition>();
  private readonly byContent = new Map<string, Partition>();

  add({ criterion, content, conclusion_id, partition }: SampledPair): void {
    remember(this.byId, `${criterion} ${content} ${conclusion_id}`, partition);
    remember(this.byContent, `${criterion} ${content}`, partition);
  }

  /** The id tells twins apart; the content alone finds a conclusion that was given a new id. */
  of(criterion: string, { content, conclusion_id }: PopulationEntry): Partition | undefined {
    const key = `${criterion} ${content}`;
    const byContent = this.byContent.get(key);
    return byContent && (this.byId.get(`${key} ${conclusion_id}`) ?? byContent);
  }
}

// A label that was once open to prompt revision cannot become a clean holdout again.
function remember(partitions: Map<string, Partition>, key: string, partition: Partition): void {
  if (partitions.get(key) !== 'non_holdout') {
    partitions.set(key, partition);
  }
}
