import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { SYSTEM, type Writer } from '#libs/log';
import type { Person } from '#libs/protocol';
import type { Settings } from '#libs/settings';
import { SETTINGS, WorkspaceService } from '../workspace/index.js';

const TICK_MS = 500;

/** When each labeler was last heard from. It turns silence into events: expiry and absence. */
@Injectable()
export class Presence implements OnModuleDestroy {
  private readonly heardMs = new Map<string, number>();
  private term: { writer: Writer; beganMs: number } | null = null;
  private readonly timer = setInterval(() => this.passTime(), TICK_MS).unref();

  constructor(
    private readonly workspace: WorkspaceService,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  onModuleDestroy(): void {
    clearInterval(this.timer);
  }

  heardFrom(person: string): void {
    this.heardMs.set(person, Date.now());
  }

  /** The writer, once the labeler's request has ended any absence. */
  writerFor(person: string): Writer {
    const { writer } = this.workspace;
    if (writer.state.people.get(person)?.away) {
      // The request's own command comes after this one, and meets any failure of it.
      writer.submit({ type: 'MarkPresent', person }, { actor: person }, () => null).catch(() => {});
    }
    return writer;
  }

  leaseExpiry({ id, lastActedAt }: Person): string {
    const activeMs = Math.max(this.lastSeenMs(id), Date.parse(lastActedAt));
    return new Date(activeMs + this.settings.leaseIdleMs).toISOString();
  }

  /** Heartbeats die with a writer, so a new one counts everybody's silence from its own start. */
  private lastSeenMs(person: string): number {
    const { writer } = this.workspace;
    if (this.term?.writer !== writer) {
      this.term = { writer, beganMs: Date.now() };
    }
    return Math.max(this.term.beganMs, this.heardMs.get(person) ?? 0);
  }

  private passTime(): void {
    const { leaseIdleMs, awayAfterMs } = this.settings;
    const lastSeenMs = (person: string) => this.lastSeenMs(person);
    this.workspace.currentWriter
      ?.submit({ type: 'PassTime', lastSeenMs, leaseIdleMs, awayAfterMs }, SYSTEM, () => null)
      // The next tick tries again.
      .catch(() => {});
  }
}
