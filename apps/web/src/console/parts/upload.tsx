import { useState } from 'react';
import { type Api, ApiError, createApi } from '#libs/client';
import { connection } from '../../session.js';
import { Notice } from '../../ui/notice.js';
import { useCommand } from '../queries.js';
import { Failure } from './layout.js';
import { LongTable } from './long-table.js';

/** Only XMLHttpRequest tells how much of a file has been sent. */
function sendFile(request: Request, file: File, onShare: (share: number) => void) {
  return new Promise<Response>((resolve, reject) => {
    const transfer = new XMLHttpRequest();
    transfer.open(request.method, request.url);
    request.headers.forEach((value, name) => transfer.setRequestHeader(name, value));
    transfer.upload.onprogress = ({ loaded, total }) => onShare(total ? loaded / total : 1);
    transfer.onload = () =>
      resolve(new Response(transfer.responseText, { status: transfer.status }));
    transfer.onerror = () => reject(new Error('The file could not be read, or could not be sent.'));
    transfer.send(file);
  });
}

function Faults({ error }: { error: Error | null }) {
  if (!(error instanceof ApiError) || error.faults.length === 0) {
    return <Failure error={error} />;
  }
  return (
    <>
      <Notice tone="bad">{error.detail.split('\n')[0]}</Notice>
      <LongTable
        label="Faults"
        rows={error.faults}
        columns={[
          { title: 'Line', cell: ({ line }) => line },
          { title: 'Field', cell: ({ field }) => <code>{field}</code> },
          { title: 'Fault', cell: ({ message }) => message, look: 'wide' },
        ]}
      />
    </>
  );
}

interface UploadProps {
  prompt: string;
  /** `api` reports the progress of the file, which it sends as the body of any request. */
  send: (api: Api, file: File) => Promise<void>;
}

export function Upload({ prompt, send }: UploadProps) {
  const [share, setShare] = useState(0);
  const [isOver, setIsOver] = useState(false);
  const upload = useCommand((file: File) => {
    setShare(0);
    const fetch = (request: Request) => sendFile(request, file, setShare);
    return send(createApi({ ...connection, fetch }), file);
  });

  return (
    <>
      {/* The field lies over the whole area, and takes a dropped file by itself. */}
      <label className="drop" data-over={isOver}>
        <input
          type="file"
          disabled={upload.isPending}
          onDragEnter={() => setIsOver(true)}
          onDragLeave={() => setIsOver(false)}
          onChange={({ target }) => {
            const [file] = target.files ?? [];
            setIsOver(false);
            if (file) {
              upload.mutate(file);
            }
            // The same file, once mended, must count as a change.
            target.value = '';
          }}
        />
        {upload.isPending ? (
          <>
            <span role="status">
              {share < 1 ? 'Sending' : 'Checking'} <bdi>{upload.variables.name}</bdi>…
            </span>
            <progress aria-label="Sent" value={share} />
          </>
        ) : (
          <>
            <span className="label">{prompt}</span>
            <span className="hint">or click to choose one: JSON Lines or JSON</span>
          </>
        )}
      </label>
      <Faults error={upload.error} />
    </>
  );
}
