import { Injectable } from '@nestjs/common';
import { collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { Writer } from '#libs/log';
import { ReadModels } from '#projections';
import { WorkspaceService } from '../workspace/index.js';

function openShortfalls({ state }: Writer): number {
  return [...state.openBatches]
    .flatMap((batch) => [...batch.withShortfall])
    .flatMap((pair) => pair.record.tasks.filter((task) => task.shortfall)).length;
}

@Injectable()
export class Metrics {
  readonly registry = new Registry();

  readonly commandSeconds = new Histogram({
    name: 'falinks_command_duration_seconds',
    help: 'Time from the arrival of a command to its answer.',
    labelNames: ['route', 'status'],
    buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30],
    registers: [this.registry],
  });

  constructor(
    private readonly workspace: WorkspaceService,
    readModels: ReadModels,
  ) {
    collectDefaultMetrics({ register: this.registry });
    this.gauge('falinks_writer', '1 on the writer, 0 on a standby.', () => 1);
    this.gauge('falinks_log_events', 'Durable events.', (writer) => writer.durableRevision + 1);
    this.gauge('falinks_routing_shortfalls', 'Tasks that lack eligible labelers.', openShortfalls);
    this.gauge('falinks_projection_lag_events', 'Events that the read models lack.', (writer) =>
      Math.max(0, writer.durableRevision - readModels.checkpoint),
    );
  }

  /** A figure that only the writer has. A standby reports 0. */
  private gauge(name: string, help: string, measure: (writer: Writer) => number): void {
    const gauge: Gauge = new Gauge({
      name,
      help,
      registers: [this.registry],
      collect: () => {
        const writer = this.workspace.currentWriter;
        gauge.set(writer ? measure(writer) : 0);
      },
    });
  }
}
