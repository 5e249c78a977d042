import type { Schemas } from '#libs/client';
import { formatDecimal, inWords } from '../../ui/format.js';
import { Table } from './table.js';

/** What was drawn from what, and why some conclusions could not be. */
export function Cells({ cells, sampling }: Pick<Schemas['Plan'], 'cells' | 'sampling'>) {
  return (
    <details>
      <summary>Strata and weights</summary>
      <Table
        label="Cells"
        rows={cells}
        columns={[
          { title: 'Criterion', cell: ({ criterion }) => inWords(criterion) },
          { title: 'Stratum', cell: ({ stratum }) => inWords(stratum) },
          { title: 'Partition', cell: ({ partition }) => inWords(partition) },
          { title: 'Population', look: 'number', cell: ({ population }) => population },
          { title: 'Target', look: 'number', cell: ({ target }) => target },
          { title: 'Sampled', look: 'number', cell: ({ sampled }) => sampled },
          { title: 'Short', look: 'number', cell: ({ shortfall }) => shortfall },
          { title: 'Weight', look: 'number', cell: ({ weight }) => formatDecimal(weight) },
        ]}
      />
      <Table
        label="Ineligible conclusions"
        rows={sampling.ineligible}
        empty="Every conclusion is eligible."
        columns={[
          { title: 'Criterion', cell: ({ criterion }) => inWords(criterion) },
          { title: 'Ineligible because', cell: ({ reason }) => inWords(reason) },
          { title: 'Conclusions', look: 'number', cell: ({ count }) => count },
        ]}
      />
    </details>
  );
}
