import type { ReactNode } from 'react';
import { describeFailure } from '../../failures.js';
import { formatCount, inWords } from '../../ui/format.js';
import { Notice, type Tone } from '../../ui/notice.js';

interface TitledProps {
  title: string;
  about?: ReactNode;
  actions?: ReactNode;
}

export function Heading({ title, about, actions }: TitledProps) {
  return (
    <div className="spread">
      <title>{`${title} · Falinks`}</title>
      <div className="stack tight">
        <h1 dir="auto">{title}</h1>
        {about && <p className="muted">{about}</p>}
      </div>
      {actions && <div className="cluster">{actions}</div>}
    </div>
  );
}

export function Panel({ title, about, actions, children }: TitledProps & { children: ReactNode }) {
  return (
    <section className="card panel stack">
      <div className="spread">
        <div>
          <h2>{title}</h2>
          {about && <p className="hint">{about}</p>}
        </div>
        {actions && <div className="cluster">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

/** A result that would otherwise arrive below the edge of the window. */
export function Revealed({ children }: { children: ReactNode }) {
  return <div ref={reveal}>{children}</div>;
}

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

export function Figures({ figures }: { figures: Record<string, ReactNode> }) {
  return (
    <dl className="figures">
      {Object.entries(figures).map(([label, figure]) => (
        <div key={label} className="card">
          <dt className="hint">{label}</dt>
          <dd>{typeof figure === 'number' ? formatCount(figure) : figure}</dd>
        </div>
      ))}
    </dl>
  );
}

const TONES: [Tone, string[]][] = [
  ['good', ['complete', 'resolved', 'pass', 'active', 'answered']],
  ['info', ['open', 'held', 'leased']],
  ['warn', ['away', 'tied', 'tiebreak', 'routing_shortfall', 'fix the guide and relabel']],
  ['bad', ['fail', 'retracted']],
];

export function Badge({ of }: { of: string | null }) {
  if (of === null) {
    return null;
  }
  const tone = TONES.find(([, names]) => names.includes(of))?.[0] ?? 'plain';
  return <span className={`badge ${tone}`}>{inWords(of)}</span>;
}

export function Presence({ active, away }: { active: boolean; away: boolean }) {
  const whileActive = away ? 'away' : 'active';
  return <Badge of={active ? whileActive : 'deactivated'} />;
}

export function Meter({ done, total, label }: { done: number; total: number; label: string }) {
  return (
    <span className="meter">
      <progress aria-label={label} value={done} max={total} />
      <span>
        {formatCount(done)} of {formatCount(total)}
      </span>
    </span>
  );
}

export function Failure({ error }: { error: Error | null }) {
  return error && <Notice tone="bad">{describeFailure(error)}</Notice>;
}
