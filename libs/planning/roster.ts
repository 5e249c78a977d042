import type { SampledPair } from '#events';
import { minimumRoster, type Person } from '#libs/protocol';
import type { Forecast } from './forecast-schema.js';

type Roster = Forecast['roster'];

/** Ties among four categories can take three more blind responses, and somebody to adjudicate. */
const BLIND_SPARES = 3;

function advise(roster: Omit<Roster, 'outlook' | 'advice'>): Pick<Roster, 'outlook' | 'advice'> {
  const { active, minimum, recommended, blocked_pairs, at_risk_pairs } = roster;
  const recommendation = `Have ${recommended} labelers, plus one for each person who may leave.`;
  const remedy = 'Add labelers who have not seen these conversations.';

  if (active < minimum) {
    const advice = `This batch needs at least ${minimum} active labelers, and there are ${active}.`;
    return { outlook: 'impossible', advice: `${advice} ${recommendation}` };
  }
  if (blocked_pairs > 0) {
    const advice = `Earlier exposure leaves ${blocked_pairs} pairs without enough blind labelers.`;
    return { outlook: 'impossible', advice: `${advice} ${remedy}` };
  }
  if (active < recommended) {
    const advice = `${active} labelers can start, but rarely finish: each tie needs one more person.`;
    return { outlook: 'unlikely', advice: `${advice} ${recommendation}` };
  }
  if (at_risk_pairs > 0) {
    const advice = `Earlier exposure leaves ${at_risk_pairs} pairs with few people to break a tie.`;
    return { outlook: 'unlikely', advice: `${advice} ${remedy}` };
  }
  return {
    outlook: 'likely',
    advice: 'This roster can finish. Add one for each person who may leave.',
  };
}

/** What the active labelers have already seen of a sample, and whether they can finish it. */
export function rosterOutlook(
  pairs: SampledPair[],
  responses: number,
  labelers: Pick<Person, 'id' | 'name' | 'exposures'>[],
): Pick<Forecast, 'exposure' | 'roster'> {
  const pairsBySource = new Map<string, number>();
  for (const { conversation } of pairs) {
    pairsBySource.set(conversation, (pairsBySource.get(conversation) ?? 0) + 1);
  }

  // One response cannot tie, so it needs no spare people.
  const wantedBlind = responses === 1 ? 1 : responses + BLIND_SPARES;
  const seen = labelers.map(({ id, name }) => ({ person: id, name, conversations: 0, pairs: 0 }));
  const counts = {
    active: labelers.length,
    minimum: minimumRoster(responses),
    recommended: wantedBlind + 1,
    blocked_pairs: 0,
    at_risk_pairs: 0,
  };

  for (const [conversation, count] of pairsBySource) {
    const exposed = seen.filter((_, index) => labelers[index]?.exposures.has(conversation));
    for (const entry of exposed) {
      entry.conversations += 1;
      entry.pairs += count;
    }
    const unexposed = labelers.length - exposed.length;
    if (unexposed < responses) {
      counts.blocked_pairs += count;
    } else if (unexposed < wantedBlind) {
      counts.at_risk_pairs += count;
    }
  }

  return {
    exposure: seen.filter(({ conversations }) => conversations > 0),
    roster: { ...counts, ...advise(counts) },
  };
}
