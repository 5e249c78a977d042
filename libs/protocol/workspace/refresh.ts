import { isBlind, judgmentOfPage } from '../criteria/index.js';
import { heldSlots, unansweredSlots } from '../pairs/pair-record.js';
import { type JudgmentResolution, type PairResolution, resolvePair } from '../pairs/resolution.js';
import { required } from '../refusal.js';
import { addTo, setMembership } from './collections.js';
import type { Pair, Task, Workspace } from './state.js';

export function resolutionOf(pair: Pair): PairResolution {
  return required(pair.resolution, 'a refreshed pair');
}

/** A diagnostic is settled by its initial answers, except while a tiebreak on it is leased. */
export function isUnsettledBlindWork(resolution: JudgmentResolution): boolean {
  const { judgment, state, openTiebreak } = resolution;
  if (!isBlind(judgment.page) || state === 'resolved') {
    return false;
  }
  if (judgment.diagnostic && state === 'tied') {
    return openTiebreak !== undefined && heldSlots(openTiebreak) > 0;
  }
  return true;
}

export function isDiagnosticTiebreak({ record }: Task): boolean {
  return record.tiebreak === true && judgmentOfPage(record.page).diagnostic === true;
}

export function announceChange(state: Workspace, conversation: string): void {
  for (const queue of state.watchers.get(conversation) ?? []) {
    queue.conversationChanged(conversation);
  }
  state.watchers.delete(conversation);
}

function refreshPair(state: Workspace, pair: Pair): void {
  const { batch, record } = pair;
  const resolution = resolvePair(record);
  const open = batch.status === 'open';

  // Nothing asks about the pairs of a finished batch, so their resolutions are not kept.
  pair.resolution = open ? resolution : null;
  setMembership(batch.unresolved, pair, !resolution.resolved);
  setMembership(
    batch.withShortfall,
    pair,
    record.tasks.some((task) => task.shortfall),
  );
  for (const task of pair.tasks.filter(isDiagnosticTiebreak)) {
    setMembership(batch.diagnosticTiebreaks, task, unansweredSlots(task.record) > 0);
  }

  if (open && resolution.judgments.some(isUnsettledBlindWork)) {
    addTo(state.unsettled, record.conversation, pair);
  } else {
    state.unsettled.get(record.conversation)?.delete(pair);
  }
  announceChange(state, record.conversation);
  setMembership(state.unreviewed, pair, open);
}

/**
 * Derives what the events since the last call imply. Deciding needs it and evolving does not, so a
 * replay resolves each pair once, however many events it has.
 */
export function refresh(state: Workspace): void {
  for (const pair of state.stale) {
    refreshPair(state, pair);
  }
  // Clearing allocates, and most calls find nothing stale.
  if (state.stale.size > 0) {
    state.stale.clear();
  }
}
