import { useEffect, useState } from 'react';

/**
 * Shows a page that the service wrote. The frame has a policy of its own, which allows the page's
 * inline styles; no script runs in it, and nothing is fetched.
 */
export function ReportFrame({ title, html }: { title: string; html: string }) {
  const [frame, setFrame] = useState<HTMLIFrameElement | null>(null);

  useEffect(() => (frame ? fill(frame, html) : undefined), [frame, html]);

  return (
    <iframe
      className="report-frame"
      title={title}
      src="/report-frame"
      sandbox="allow-same-origin"
      onLoad={({ currentTarget }) => setFrame(currentTarget)}
    />
  );
}

/** Keeps the frame as tall as its page, until the returned function is called. */
function fill(frame: HTMLIFrameElement, html: string): (() => void) | undefined {
  const page = frame.contentDocument;
  if (!page) {
    return undefined;
  }
  page.documentElement.innerHTML = html;

  const observer = new ResizeObserver(() => {
    frame.height = String(page.documentElement.offsetHeight + 2);
  });
  observer.observe(page.body);
  return () => observer.disconnect();
}
