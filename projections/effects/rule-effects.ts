import type { RuleSet } from '#events';
import type { Queryable } from '#libs/database';
import { agreementOf, ExportBuilder } from '#libs/export';
import { cellKey, pushTo } from '#libs/protocol';
import { type BatchRow, selectBatches, selectSample } from '../models/batches.js';
import { countsBy } from '../models/counter.js';
import { ratings } from '../models/ratings.js';
import { type ComparedPair, comparedPairs } from './compared-pairs.js';
import { changedRates, type Opening } from './rates.js';
import type { RuleEffects } from './schema.js';
import { differences, differs, onBothSides, type Sides } from './sides.js';

/** Gathers the differences between the two sides, a batch at a time. */
class Comparison {
  readonly effects: RuleEffects = {
    changed: [],
    judge_changed: [],
    weights_changed: [],
    rates_changed: [],
    agreement_changed: [],
  };

  constructor(
    private readonly database: Queryable,
    private readonly rules: Sides<RuleSet>,
  ) {}

  async addBatch(batch: BatchRow, onPairs: (count: number) => void): Promise<void> {
    const resolved = onBothSides(() => new Map<string, number>());
    const groups = new Map<string, ComparedPair[]>();

    for await (const page of comparedPairs(this.database, batch, this.rules)) {
      for (const pair of page) {
        const cell = cellKey(pair.facts);
        onBothSides((side) =>
          resolved[side].set(cell, (resolved[side].get(cell) ?? 0) + Number(pair.resolved[side])),
        );
        pushTo(groups, `${pair.facts.criterion} ${pair.facts.partition}`, pair);
        this.addVerdicts(batch.id, pair);
      }
      onPairs(page.length);
    }

    const sample = await selectSample(this.database, batch.id, 'header', 'next_');
    const openings = onBothSides((side) => {
      const facts = { ...batch, header: { ...sample, scope: [] }, rules: this.rules[side] };
      return new ExportBuilder(facts, resolved[side], null).opening();
    });

    this.addWeights(batch.id, openings);
    await this.addAgreement(batch.id, openings);
    for (const pairs of groups.values()) {
      if (pairs.some(({ human, judge }) => differs(human) || differs(judge))) {
        this.effects.rates_changed.push(...(await changedRates(openings, pairs)));
      }
    }
  }

  private addVerdicts(batch: string, { facts, human, judge }: ComparedPair): void {
    const { conclusion_id, criterion } = facts;
    if (differs(human)) {
      this.effects.changed.push({ batch, conclusion_id, criterion, ...human });
    }
    if (differs(judge)) {
      this.effects.judge_changed.push({ batch, conclusion_id, criterion, ...judge });
    }
  }

  private addWeights(batch: string, openings: Sides<Opening>): void {
    const changes = differences(
      onBothSides((side) => openings[side].cells),
      ({ weight }) => weight,
      ({ criterion, stratum, partition }) => ({ batch, criterion, stratum, partition }),
    );
    this.effects.weights_changed.push(...changes);
  }

  private async addAgreement(batch: string, openings: Sides<Opening>): Promise<void> {
    const grounds = onBothSides((side) => {
      const { complete, rules } = openings[side];
      return complete && rules.agreement_threshold;
    });
    if (!differs(grounds)) {
      return;
    }

    const patterns = countsBy(await ratings.selectOne(this.database, batch, 'next_'), 'units');
    const changes = differences(
      onBothSides((side) => {
        const { sampling, complete, rules } = openings[side];
        return agreementOf({ ...sampling, patterns, complete, rules });
      }),
      ({ status }) => status,
      ({ judgment }) => ({ batch, judgment }),
    );
    this.effects.agreement_changed.push(...changes);
  }
}

/** Compares the live tables under the present rules with the rebuilt ones under the new rules. */
export async function ruleEffects(
  database: Queryable,
  rules: Sides<RuleSet>,
  onShare: (share: number) => void,
): Promise<RuleEffects> {
  const comparison = new Comparison(database, rules);
  const batches = await selectBatches(database, 'next_');
  const total = batches.reduce((sum, { pairs }) => sum + pairs, 0);
  let done = 0;

  for (const batch of batches) {
    await comparison.addBatch(batch, (count) => onShare((done += count) / total));
  }
  return comparison.effects;
}
