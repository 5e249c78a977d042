import { Injectable } from '@nestjs/common';
import { sum } from 'es-toolkit/math';
import type { Partition } from '#events';
import { type ExportParts, exportParts } from '#libs/export';
import { conflict } from '#libs/protocol';
import {
  type BatchSnapshot,
  cellProgress,
  currentSnapshot,
  Materials,
  pastSnapshot,
  ReadModels,
  selectBatch,
} from '#projections';
import { Reader } from '../views/index.js';
import { RightOfWay, WorkspaceService } from '../workspace/index.js';

export interface ExportRequest {
  batch: string;
  partial?: boolean;
  partition?: Partition;
  at?: string;
}

export type OpenExport = ExportParts & Pick<BatchSnapshot, 'close'>;

function checkResolved(pairs: number, resolved: number): void {
  if (resolved < pairs) {
    throw conflict(
      'batch_unresolved',
      `${pairs - resolved} of this batch's ${pairs} pairs are unresolved. ` +
        'Finish labeling, or ask for a partial export, which leaves them out.',
    );
  }
}

@Injectable()
export class Exporter {
  constructor(
    private readonly workspace: WorkspaceService,
    private readonly reader: Reader,
    private readonly models: ReadModels,
    private readonly materials: Materials,
    private readonly rightOfWay: RightOfWay,
  ) {}

  /** Every refusal comes from here, before a byte is sent. */
  async open(request: ExportRequest): Promise<OpenExport> {
    const { batch, partial, partition, at } = request;
    const { dataset, pairs, cells } = await this.reader.readBatch(batch, async (tables) => ({
      pairs: (await selectBatch(tables, batch)).pairs,
      cells: await cellProgress.selectOne(tables, batch),
    }));

    // This only spares the copying: a retraction can still arrive before the snapshot.
    if (!partial && at === undefined) {
      checkResolved(pairs, cellProgress.sum(cells.values()).resolved);
    }
    await this.materials.ensure(dataset);

    const snapshot = await this.snapshot(request);
    const conclusions = (ids: string[]) => this.materials.conclusions(dataset, ids);
    const pages = (resolved: boolean) => this.rightOfWay.between(snapshot.pairs(resolved));
    try {
      if (!partial) {
        checkResolved(pairs, sum([...snapshot.resolvedByCell.values()]));
      }
      const parts = exportParts({ ...snapshot, pairs: pages, conclusions }, partition ?? null);
      return { ...parts, close: snapshot.close };
    } catch (error) {
      await snapshot.close();
      throw error;
    }
  }

  private async snapshot({ batch, at }: ExportRequest): Promise<BatchSnapshot> {
    const revision = await this.workspace.revisionAt({ at });
    return at === undefined
      ? currentSnapshot(this.models, revision, batch)
      : pastSnapshot(this.models.stores.store, revision, batch);
  }
}
