import type { EventData, EventOf, LeaseAddress, TaskAddress } from '#events';
import { required } from '../refusal.js';
import { batchIn, type Lease, type Pair, type Task, type Workspace } from './state.js';

export function taskAddress({ pair, position }: Task): TaskAddress {
  return { batch: pair.batch.id, pair: pair.position, task: position };
}

export function leaseAddress({ task, attempt }: Lease): LeaseAddress {
  const { batch, pair } = taskAddress(task);
  return { batch, pair, task: task.position, person: attempt.person, lease: attempt.lease };
}

export function pairAt(state: Workspace, address: { batch: string; pair: number }): Pair {
  return required(batchIn(state, address.batch).pairs[address.pair], 'the pair an event names');
}

export function revocation(
  lease: Lease,
  cause: EventData['LeaseRevoked']['cause'],
): EventOf<'LeaseRevoked'> {
  return { type: 'LeaseRevoked', data: { ...leaseAddress(lease), cause } };
}
