import type { PopulationEntry } from '#events';
import type { DatasetRecord } from '#libs/dataset';
import {
  type ConversationFacts,
  digestOf,
  populationEntry,
  Refusal,
  required,
  sortedBy,
} from '#libs/protocol';

export interface ScopeRequest {
  seed: number;
  criteria: string[];
  /** A pilot's conversations by id, or how many of them the seed is to choose. */
  pilot?: string[] | number;
  /** The identities of conversations to leave out. */
  leftOut: Set<string>;
}

/** The conclusions that a batch is sampled from. */
export interface Scope {
  population: PopulationEntry[];
  pilot: string[] | null;
  charactersPerConversation: number;
}

type Conversations = Map<string, ConversationFacts>;

function pilotIds(request: ScopeRequest, conversations: Conversations, sources: Set<string>) {
  const { pilot, seed } = request;
  if (typeof pilot === 'number') {
    const ids = new Map([...conversations].map(([id, { identity }]) => [identity, id]));
    return sortedBy([...sources], (identity) => digestOf([seed, 'pilot', identity]))
      .slice(0, pilot)
      .map((identity) => required(ids.get(identity), 'a conversation'));
  }

  const unknown = pilot?.find((id) => !conversations.has(id));
  if (unknown !== undefined) {
    throw new Refusal(
      'invalid',
      'unknown_conversation',
      `The dataset has no conversation "${unknown}".`,
    );
  }
  return pilot ? [...new Set(pilot)].sort() : null;
}

/** A pilot must not expose its roster to the rest of the dataset, as a comparison would. */
function withinPilot(population: PopulationEntry[], pilot: Set<string>): PopulationEntry[] {
  const entries = population.filter(({ conversation }) => pilot.has(conversation));
  for (const { criteria } of entries) {
    for (const [name, assessment] of Object.entries(criteria)) {
      if ('judged' in assessment && assessment.comparisons?.some((each) => !pilot.has(each))) {
        criteria[name] = { ineligible: 'comparison_outside_pilot' };
      }
    }
  }
  return entries;
}

/** Reads a stored dataset, whose conversations come first, and keeps none of its text. */
export async function readScope(
  pages: AsyncIterable<DatasetRecord[]>,
  request: ScopeRequest,
): Promise<Scope> {
  const conversations: Conversations = new Map();
  const factsOf = (id: string) => required(conversations.get(id), 'a known conversation');
  const population: PopulationEntry[] = [];
  let characters = 0;

  for await (const page of pages) {
    for (const record of page) {
      if (record.type === 'conversation') {
        conversations.set(record.id, { identity: record.identity, dating: record.dating });
        characters += record.messages.reduce((sum, { text }) => sum + text.length, 0);
      } else if (!request.leftOut.has(factsOf(record.conversation_id).identity)) {
        population.push(populationEntry(record, request.criteria, factsOf));
      }
    }
  }

  const sources = new Set(population.map(({ conversation }) => conversation));
  const pilot = pilotIds(request, conversations, sources);
  return {
    population: pilot
      ? withinPilot(population, new Set(pilot.map((id) => factsOf(id).identity)))
      : population,
    pilot,
    charactersPerConversation: characters / conversations.size,
  };
}

const SHORT_DIGEST_LENGTH = 16;

export function scopeDigests(population: PopulationEntry[]): string[] {
  return [
    ...new Set(population.map(({ content }) => content.slice(0, SHORT_DIGEST_LENGTH))),
  ].sort();
}
