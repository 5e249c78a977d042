import type { Schemas } from '#libs/client';
import { api } from '../../session.js';
import { counted } from '../../ui/format.js';
import { Notice } from '../../ui/notice.js';
import { Download } from '../parts/download.js';
import { Panel } from '../parts/layout.js';
import { withId } from '../queries.js';
import { fileName, SelectionBar, useSelection } from './selection.js';

const FORMATS = [
  { format: 'json', label: 'JSON' },
  { format: 'jsonl', label: 'JSON Lines' },
  { format: 'csv', label: 'CSV' },
] as const;

export function Exports({ batch }: { batch: Schemas['Batch'] }) {
  const { id } = batch;
  const selecting = useSelection([batch]);
  const { selection } = selecting;

  return (
    <>
      <Panel title="Labels" about="Each resolved pair, with its weight and every answer behind it.">
        {selection.partial && (
          <Notice tone="warn">
            This export is partial: it leaves out {counted(selecting.unresolved, 'unresolved pair')}
            , and weights the rest anew.
          </Notice>
        )}
        <SelectionBar {...selecting} hasHoldout={!batch.sampling.rubric}>
          {FORMATS.map(({ format, label }) => (
            <Download
              key={format}
              label={label}
              name={fileName(id, selection, format)}
              read={() =>
                api.get('/api/batches/{id}/export', {
                  params: { path: { id }, query: { ...selection, format } },
                  parseAs: 'blob',
                })
              }
            />
          ))}
        </SelectionBar>
      </Panel>
      <Panel
        title="History"
        about={
          <>
            The events that <code>falinks audit</code> replays. It holds no conversation and no
            token.
          </>
        }
      >
        <Download
          label="Download the history"
          name={`${id}-history.jsonl`}
          read={() => api.get('/api/batches/{id}/history', { ...withId(id), parseAs: 'blob' })}
        />
      </Panel>
    </>
  );
}
