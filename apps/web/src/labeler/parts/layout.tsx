import type { ReactNode } from 'react';
import { Text } from '../../ui/text.js';

export function Exhibit({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div className="exhibit">
      <h2 className="eyebrow">{label}</h2>
      {children}
    </div>
  );
}

export function Conclusion({ text }: { text: string }) {
  return (
    <div className="conclusion">
      <Exhibit label="Conclusion">
        <Text text={text} />
      </Exhibit>
    </div>
  );
}

interface SplitProps {
  /** What is being judged. */
  subject?: ReactNode;
  /** What it is judged against. It scrolls with the page, while the rest stays in view. */
  source: ReactNode;
  children: ReactNode;
}

export function Split({ subject, source, children }: SplitProps) {
  return (
    <div className="split">
      <div className="split-side">
        {subject && <div className="split-subject stack">{subject}</div>}
        <div className="split-answer stack">{children}</div>
      </div>
      <div className="split-source">{source}</div>
    </div>
  );
}
