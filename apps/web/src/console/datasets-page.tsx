import { useState } from 'react';
import { Link } from 'wouter';
import { type Api, fileBody, type Schemas } from '#libs/client';
import { api } from '../session.js';
import { Button } from '../ui/button.js';
import { counted, formatTime } from '../ui/format.js';
import { Loaded } from '../ui/loaded.js';
import { Notice } from '../ui/notice.js';
import { Failure, Heading, Panel } from './parts/layout.js';
import { ForOperators } from './parts/role.js';
import { Table } from './parts/table.js';
import { Upload } from './parts/upload.js';
import { useCommand, useDatasets } from './queries.js';

const MAX_NAME_CHARACTERS = 200;

function Import() {
  const [imported, setImported] = useState<Schemas['ImportedDataset'] | null>(null);
  const example = useCommand(() => api.post('/api/datasets/example'), setImported);

  async function importFile(uploading: Api, file: File) {
    const params = { query: { name: file.name.slice(0, MAX_NAME_CHARACTERS) } };
    setImported(null);
    setImported(await uploading.post('/api/datasets', { params, ...fileBody(file) }));
  }

  return (
    <Panel
      title="Import"
      about="All or nothing: a file with a fault leaves no trace."
      actions={
        <Button disabled={example.isPending} onPress={() => example.mutate()}>
          Load the example
        </Button>
      }
    >
      <Upload prompt="Drop a dataset here" send={importFile} />
      <Failure error={example.error} />
      {imported && (
        <Notice tone="good">
          Imported {counted(imported.conversations, 'conversation')} and{' '}
          {counted(imported.conclusions, 'conclusion')}. Next,{' '}
          <Link href="/people">invite labelers</Link> or{' '}
          <Link href="/batches/new">plan a batch</Link>.
        </Notice>
      )}
    </Panel>
  );
}

export function DatasetsPage() {
  return (
    <>
      <Heading
        title="Datasets"
        about="Conversations, conclusions and what the judge made of them."
      />
      <ForOperators>
        <Import />
      </ForOperators>
      <Panel title="Imported">
        <Loaded query={useDatasets()}>
          {(datasets) => (
            <Table
              label="Datasets"
              rows={datasets.toReversed()}
              empty="No dataset yet."
              columns={[
                { title: 'Name', cell: ({ name }) => <bdi className="label">{name}</bdi> },
                { title: 'Id', cell: ({ id }) => <code>{id}</code> },
                {
                  title: 'Conversations',
                  look: 'number',
                  cell: ({ conversations }) => conversations,
                },
                { title: 'Conclusions', look: 'number', cell: ({ conclusions }) => conclusions },
                { title: 'Imported', cell: (dataset) => formatTime(dataset.imported_at) },
              ]}
            />
          )}
        </Loaded>
      </Panel>
    </>
  );
}
