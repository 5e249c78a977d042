import { useState } from 'react';
import { type Api, fileBody, type Schemas } from '#libs/client';
import { Download } from '../parts/download.js';
import { Panel } from '../parts/layout.js';
import { Upload } from '../parts/upload.js';
import { ReportFrame } from './report-frame.js';
import { fileName, SelectionBar, useSelection } from './selection.js';

export function Comparison({ batch }: { batch: Schemas['Batch'] }) {
  const selecting = useSelection([batch]);
  const { selection } = selecting;
  const [result, setResult] = useState<{ html: string; partition?: string } | null>(null);
  const html = result?.partition === selection.partition ? result?.html : undefined;

  async function compare(uploading: Api, file: File) {
    setResult(null);
    const page = await uploading.post('/api/batches/{id}/compare', {
      params: { path: { id: batch.id }, query: { ...selection, format: 'html' } },
      parseAs: 'text',
      ...fileBody(file),
    });
    setResult({ html: page, partition: selection.partition });
  }

  return (
    <>
      <Panel
        title="Compare another judge run"
        about="It is scored on this batch’s labels, and not stored. While you revise a prompt, look at the non-holdout partition alone."
      >
        <SelectionBar {...selecting}>
          {html && (
            <Download
              label="Download"
              name={fileName(`comparison-${batch.id}`, selection, 'html')}
              read={() => Promise.resolve(new Blob([html], { type: 'text/html' }))}
            />
          )}
        </SelectionBar>
        <Upload prompt="Drop the other run here" send={compare} />
      </Panel>
      {html && <ReportFrame title="Comparison of judge runs" html={html} />}
    </>
  );
}
