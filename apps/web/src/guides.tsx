import { useQuery } from '@tanstack/react-query';
import { lazy } from 'react';
import { api } from './session.js';
import { Boundary } from './ui/boundary.js';
import { Dialog } from './ui/dialog.js';
import { useKey } from './ui/keys.js';
import { Loaded } from './ui/loaded.js';

const Markdown = lazy(() => import('./ui/markdown.js'));

interface GuideProps {
  batch: string;
  criterion: string;
  section?: string;
  onClose: () => void;
}

function PinnedGuide({ batch, criterion, section, onClose }: GuideProps) {
  const guides = useQuery({
    queryKey: ['guides', batch],
    queryFn: () => api.get('/api/batches/{id}/guides', { params: { path: { id: batch } } }),
    staleTime: 'static',
  });
  useKey('F2', onClose);

  return (
    <div className="drawer-body" tabIndex={0} role="document">
      <Boundary>
        <Loaded query={guides}>
          {(texts) => <Markdown text={texts[criterion] ?? ''} section={section} />}
        </Loaded>
      </Boundary>
    </div>
  );
}

export function GuideDrawer(props: GuideProps) {
  return (
    <Dialog title="Guide" look="drawer" closeShortcut="G" onClose={props.onClose}>
      <PinnedGuide {...props} />
    </Dialog>
  );
}
