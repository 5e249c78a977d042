import { useMutation } from '@tanstack/react-query';
import { Button } from '../../ui/button.js';
import { Failure } from './layout.js';

const SAVE_WITHIN_MS = 60_000;

function save(file: Blob, name: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), SAVE_WITHIN_MS);
}

interface DownloadProps {
  label: string;
  name: string;
  read: () => Promise<Blob>;
}

/** The token is a header, so a plain link would be refused. */
export function Download({ label, name, read }: DownloadProps) {
  const download = useMutation({ mutationFn: async () => save(await read(), name) });

  return (
    <>
      <Button disabled={download.isPending} onPress={() => download.mutate()}>
        {label}
      </Button>
      <Failure error={download.error} />
    </>
  );
}
