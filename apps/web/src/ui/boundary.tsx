import { Component, type ReactNode, Suspense } from 'react';
import { Button } from './button.js';
import { Notice } from './notice.js';

/** Most often a part of the app did not load: the connection dropped, or it has been upgraded. */
export class Boundary extends Component<{ children: ReactNode }, { hasFailed: boolean }> {
  override state = { hasFailed: false };

  static getDerivedStateFromError() {
    return { hasFailed: true };
  }

  override render() {
    if (!this.state.hasFailed) {
      return <Suspense>{this.props.children}</Suspense>;
    }
    return (
      <Notice tone="bad">
        This could not be shown. <Button onPress={() => location.reload()}>Reload the page</Button>
      </Notice>
    );
  }
}
