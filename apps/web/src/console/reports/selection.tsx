import { type ReactNode, useState } from 'react';
import type { Schemas } from '#libs/client';
import { Filter, type Partition, PARTITIONS } from '../parts/inputs.js';

export interface Selection {
  partial: boolean;
  partition: Partition | undefined;
}

/** Which labels to use: those resolved so far, in one partition or both. */
export function useSelection(batches: Schemas['BatchSummary'][]) {
  const [partition, setPartition] = useState<Partition>();
  const unresolved = batches.reduce((sum, { pairs, resolved }) => sum + pairs - resolved, 0);
  const selection: Selection = { partial: unresolved > 0, partition };
  return { selection, unresolved, setPartition };
}

export function SelectionBar({
  selection,
  setPartition,
  hasHoldout = true,
  children,
}: ReturnType<typeof useSelection> & { hasHoldout?: boolean; children?: ReactNode }) {
  return (
    <div className="filters">
      {hasHoldout && (
        <Filter
          label="Partition"
          options={PARTITIONS}
          value={selection.partition}
          onChange={setPartition}
        />
      )}
      {children}
    </div>
  );
}

/** A file's name says what it leaves out. */
export function fileName(stem: string, { partial, partition }: Selection, ending: string): string {
  return `${[stem, partition, partial && 'partial'].filter(Boolean).join('-')}.${ending}`;
}
