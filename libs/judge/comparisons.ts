import { sortBy } from 'es-toolkit/array/sortBy';
import { uniqBy } from 'es-toolkit/array/uniqBy';
import { InputError } from '#libs/files';
import { COMPARISON_COUNT, type Conclusion, type Conversation, digestOf } from '#libs/protocol';

/** Chooses each conclusion's triviality comparisons, whatever the order of the file. */
export class ComparisonChooser {
  private readonly byId: Map<string, Conversation>;
  /** One conversation for each identity: a copy under another id is no second comparison. */
  private readonly pool: Conversation[];

  constructor(
    conversations: Conversation[],
    private readonly seed: number,
  ) {
    this.byId = new Map(conversations.map((conversation) => [conversation.id, conversation]));
    this.pool = uniqBy(sortBy(conversations, ['identity', 'id']), ({ identity }) => identity);
  }

  /** Labels were given for the earlier comparisons, so those stay; any that lack are drawn. */
  choose(conclusion: Conclusion, source: Conversation, earlierIds: string[]): Conversation[] {
    if (this.pool.length <= COMPARISON_COUNT) {
      return [];
    }

    const chosen = new Map<string, Conversation>();
    for (let turn = 0; chosen.size < COMPARISON_COUNT; turn += 1) {
      const earlierId = earlierIds[turn];
      const candidate =
        earlierId === undefined ? this.draw(conclusion, turn) : this.find(earlierId, conclusion);
      if (candidate && candidate.identity !== source.identity && !chosen.has(candidate.identity)) {
        chosen.set(candidate.identity, candidate);
      }
    }
    return [...chosen.values()];
  }

  private draw({ id }: Conclusion, turn: number): Conversation | undefined {
    const number = Number.parseInt(digestOf([this.seed, id, turn]).slice(0, 12), 16);
    return this.pool[number % this.pool.length];
  }

  private find(id: string, conclusion: Conclusion): Conversation {
    const conversation = this.byId.get(id);
    if (!conversation) {
      throw new InputError(
        `The earlier run compared conclusion "${conclusion.id}" with conversation "${id}", which the dataset lacks.`,
      );
    }
    return conversation;
  }
}
