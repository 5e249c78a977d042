import { setImmediate as nextTurn } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { Sample } from '#events';
import { defaultGuide } from '#libs/guides';
import { Stores } from '#libs/log';
import { readScope, type Scope, scopeDigests } from '#libs/planning';
import {
  batchIn,
  combineDraws,
  conflict,
  CRITERION_NAMES,
  type Dataset,
  datasetIn,
  type Draw,
  drawCriterion,
  EarlierPartitions,
  Refusal,
  rulesOf,
  type Workspace,
} from '#libs/protocol';
import { Materials } from '#projections';
import { readStoredDataset } from '../datasets/stored-dataset.js';
import { WorkspaceService } from '../workspace/index.js';
import type { BatchBody } from './batch.request.js';

export interface Drawn extends Scope {
  sample: Sample;
  dataset: Dataset;
  earlierBatches: number;
}

interface Pilot {
  dataset: Dataset;
  conversations: string[];
}

function pilotIn(state: Workspace, id: string): Pilot {
  const { pilot, dataset } = batchIn(state, id);
  if (!pilot) {
    throw conflict('not_a_pilot', `Batch ${id} is not a pilot, so it cannot be left out.`);
  }
  return { dataset: datasetIn(state, dataset), conversations: pilot };
}

/** What a draw takes from the workspace, all as of one moment. */
function groundsFor(state: Workspace, request: BatchBody) {
  const earlier = new EarlierPartitions();
  for (const batch of state.batches.values()) {
    batch.pairs.forEach(({ record }) => earlier.add(record));
  }
  return {
    dataset: datasetIn(state, request.dataset),
    pilots: (request.leave_out ?? []).map((id) => pilotIn(state, id)),
    rules: rulesOf(state),
    earlier,
    earlierBatches: state.batches.size,
  };
}

async function guidesFor(criteria: string[], request: BatchBody): Promise<Record<string, string>> {
  const guides: Record<string, string> = {};
  for (const name of criteria) {
    guides[name] = request.guides?.[name] ?? (await defaultGuide(name));
  }
  return guides;
}

/** Draws the sample that a request asks for: the same one for its plan and for its batch. */
@Injectable()
export class Sampler {
  constructor(
    private readonly workspace: WorkspaceService,
    private readonly stores: Stores,
    private readonly materials: Materials,
  ) {}

  async draw(request: BatchBody): Promise<Drawn> {
    if (request.pilot_conversations && request.pilot_size) {
      throw new Refusal(
        'invalid',
        'invalid_request',
        'Give pilot_conversations or pilot_size, not both.',
      );
    }
    const { dataset, pilots, rules, earlier, earlierBatches } = await this.workspace.writer.read(
      (state) => groundsFor(state, request),
    );
    const criteria = CRITERION_NAMES.filter((name) => request.criteria?.includes(name) ?? true);
    const plan = { seed: request.seed, n: request.n, criteria };
    const scope = await readScope(readStoredDataset(this.stores, dataset), {
      ...plan,
      pilot: request.pilot_conversations ?? request.pilot_size ?? undefined,
      leftOut: await this.identitiesOf(pilots),
    });

    const draws: Draw[] = [];
    for (const name of criteria) {
      draws.push(drawCriterion(name, { population: scope.population, plan, rules, earlier }));
      await nextTurn();
    }
    const { pairs, ...report } = combineDraws(draws, plan.seed);
    const header = {
      ...plan,
      ...report,
      rules,
      pilot: scope.pilot,
      left_out: request.leave_out ?? [],
      guides: await guidesFor(criteria, request),
      scope: scopeDigests(scope.population),
    };
    return { ...scope, sample: { header, pairs }, dataset, earlierBatches };
  }

  private async identitiesOf(pilots: Pilot[]): Promise<Set<string>> {
    const identities = new Set<string>();
    for (const { dataset, conversations } of pilots) {
      const found = await this.materials.conversations(dataset, conversations);
      found.forEach(({ identity }) => identities.add(identity));
    }
    return identities;
  }
}
