import { useEffect, useRef } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';

const COMPONENTS: Components = {
  // An image would tell its host who is reading, and when.
  img: ({ alt }) => alt,
  a: ({ href, children }) => (
    <a href={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  ),
};

/** Raw HTML stays text. With `section`, it opens at the heading of that name, unless it is the first. */
export default function Markdown({ text, section }: { text: string; section?: string }) {
  const article = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const [, ...later] = article.current?.querySelectorAll('h2') ?? [];
    later.find((heading) => heading.textContent === section)?.scrollIntoView();
  }, [section]);

  return (
    <div className="markdown" ref={article}>
      <ReactMarkdown components={COMPONENTS}>{text}</ReactMarkdown>
    </div>
  );
}
