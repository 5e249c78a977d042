import type { ReactNode } from 'react';
import { signOut } from '../session.js';
import { Button } from './button.js';
import mark from './mark.svg';

export function Brand() {
  return (
    <span className="brand">
      <img src={mark} alt="" width={24} height={24} />
      Falinks
    </span>
  );
}

export function TopBar({ name, children }: { name: string; children: ReactNode }) {
  return (
    <header className="top-bar">
      <Brand />
      <div className="top-bar-middle">{children}</div>
      <span className="account">
        <bdi>{name}</bdi>
        <Button look="quiet" onPress={signOut}>
          Sign out
        </Button>
      </span>
    </header>
  );
}
