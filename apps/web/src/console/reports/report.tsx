import { useQuery } from '@tanstack/react-query';
import type { Schemas } from '#libs/client';
import { api } from '../../session.js';
import { Button } from '../../ui/button.js';
import { Loaded } from '../../ui/loaded.js';
import { Download } from '../parts/download.js';
import { Heading } from '../parts/layout.js';
import { nameOfBatch, useBatches } from '../queries.js';
import { ReportFrame } from './report-frame.js';
import { fileName, SelectionBar, useSelection } from './selection.js';

const FORMATS = [
  { format: 'html', label: 'HTML' },
  { format: 'md', label: 'Markdown' },
  { format: 'json', label: 'JSON' },
  { format: 'csv', label: 'Disagreements (CSV)' },
] as const;

function Report({ batches }: { batches: Schemas['BatchSummary'][] }) {
  const selecting = useSelection(batches);
  const query = { ...selecting.selection, batches: batches.map(({ id }) => id) };
  const read = (format: (typeof FORMATS)[number]['format']) =>
    api.get('/api/report', { params: { query: { ...query, format } }, parseAs: 'blob' });

  // A report is costly to make, and must hold still while it is read.
  const report = useQuery({
    queryKey: ['report', query],
    queryFn: async () => (await read('html')).text(),
    refetchOnWindowFocus: false,
    gcTime: 0,
  });

  return (
    <>
      <SelectionBar {...selecting}>
        {batches.some(({ status }) => status === 'open') && (
          <Button disabled={report.isFetching} onPress={() => void report.refetch()}>
            Refresh
          </Button>
        )}
        <div className="cluster downloads">
          <span className="hint">Download</span>
          {FORMATS.map(({ format, label }) => (
            <Download
              key={format}
              label={label}
              name={fileName(`report-${query.batches.join('-')}`, query, format)}
              read={() => read(format)}
            />
          ))}
        </div>
      </SelectionBar>
      <Loaded query={report}>
        {(html) => <ReportFrame title="Calibration report" html={html} />}
      </Loaded>
    </>
  );
}

export function BatchReport({ batch }: { batch: Schemas['Batch'] }) {
  return <Report batches={[batch]} />;
}

export function CombinedReportPage({ batches: ids }: { batches: string[] }) {
  return (
    <Loaded query={useBatches()}>
      {(all) => {
        const batches = all.filter(({ id }) => ids.includes(id));
        return (
          <>
            <Heading title="Combined report" about={batches.map(nameOfBatch).join(', ')} />
            <Report batches={batches} />
          </>
        );
      }}
    </Loaded>
  );
}
