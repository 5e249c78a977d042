import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import type { RuleSet } from '#events';
import { readLog, type Sender } from '#libs/log';
import { conflict, DEFAULT_RULES, type RuleChanges, rulesOf, withChanges } from '#libs/protocol';
import { ReadModels, ruleEffects, selectRuleChanges } from '#projections';
import { WorkspaceService } from '../workspace/index.js';
import type { Progress, Reprojection } from './schemas.js';

type Phase = NonNullable<Progress['phase']>;

/** Where each phase starts and ends, as shares of a run. */
const SPANS: Record<Phase, [number, number]> = {
  rebuilding: [0, 0.8],
  comparing: [0.8, 0.97],
  swapping: [0.97, 1],
};

export interface ReprojectionRequest {
  changes: RuleChanges;
  apply: boolean;
  sender: Sender;
}

/** Runs one re-projection at a time. A run goes on if its client hangs up. */
@Injectable()
export class Reprojector {
  progress: Progress = { status: 'idle', phase: null, progress: 0, apply: null, started_at: null };
  private latest?: { idempotency: Sender['idempotency']; result: Promise<Reprojection> };

  constructor(
    private readonly workspace: WorkspaceService,
    private readonly models: ReadModels,
  ) {}

  run(request: ReprojectionRequest): Promise<Reprojection> {
    const { idempotency } = request.sender;
    const { status } = this.progress;
    const isRepeat = idempotency && isDeepStrictEqual(idempotency, this.latest?.idempotency);
    if (this.latest && isRepeat && status !== 'failed') {
      return this.latest.result;
    }
    if (status === 'running') {
      throw conflict('reprojection_running', 'A re-projection is running. Wait for it to end.');
    }

    this.latest = { idempotency, result: this.track(request) };
    return this.latest.result;
  }

  private async track(request: ReprojectionRequest): Promise<Reprojection> {
    const run = { apply: request.apply, started_at: new Date().toISOString() };
    this.progress = { status: 'running', phase: 'rebuilding', progress: 0, ...run };

    try {
      const result = await this.reproject(request);
      this.progress = { status: 'done', phase: null, progress: 1, ...run };
      return result;
    } catch (error) {
      this.progress = { ...this.progress, status: 'failed' };
      throw error;
    }
  }

  private advance(phase: Phase, share: number): void {
    const [start, end] = SPANS[phase];
    this.progress = { ...this.progress, phase, progress: start + share * (end - start) };
  }

  /** The rules on either side of the event that bears a sender's key. Needs the rebuilt tables. */
  private async changeMadeBy(sender: Sender): Promise<{ before: RuleSet; after: RuleSet }> {
    const { database, store } = this.models.stores;
    const changes = await selectRuleChanges(database, 'next_');

    for (const [position, { revision, rules }] of changes.entries()) {
      for await (const [event] of readLog(store, { from: revision, to: revision })) {
        if (event?.idempotency?.key === sender.idempotency?.key) {
          return { before: changes[position + 1]?.rules ?? DEFAULT_RULES, after: rules };
        }
      }
    }
    throw new Error('The log has no change of rules under this Idempotency-Key.');
  }

  private async reproject(request: ReprojectionRequest): Promise<Reprojection> {
    const { apply, changes, sender } = request;
    const { writer } = this.workspace;
    const isRepeat = writer.completedBefore(sender) !== undefined;
    const present = await writer.read(rulesOf);

    return this.models.rebuildBeside(writer.durableRevision, async (rebuild) => {
      await rebuild.catchUp((share) => this.advance('rebuilding', share));

      const { before, after } = isRepeat
        ? await this.changeMadeBy(sender)
        : { before: present, after: withChanges(present, changes) };
      const { revision, signal } = rebuild;
      const effects = await ruleEffects(this.models.stores.database, { before, after }, (share) => {
        signal.throwIfAborted();
        this.advance('comparing', share);
      });

      // The rules take effect with their event, in either set of tables, so no crash can part them.
      if (apply) {
        this.advance('swapping', 0);
        await writer.submit({ type: 'ChangeRules', changes }, sender, () => null);
        await rebuild.catchUp();
        await rebuild.swap();
      }
      return { applied: apply, revision, rules_before: before, rules: after, ...effects };
    });
  }
}
