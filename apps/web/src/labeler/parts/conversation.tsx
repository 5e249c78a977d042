import { escapeRegExp } from 'es-toolkit/string';
import { memo, useDeferredValue, useEffect, useMemo, useRef, useState } from 'react';
import { Button } from '../../ui/button.js';
import { counted } from '../../ui/format.js';
import { isComposing, useKey } from '../../ui/keys.js';
import { Text } from '../../ui/text.js';
import type { Message } from '../page.js';

const VOICES = 4;

interface Searched {
  messages: Message[];
  pattern: RegExp | null;
}

/** The pattern has one group, so every second piece is a match. */
function marked(text: string, pattern: RegExp | null) {
  const pieces = pattern ? text.split(pattern) : [text];
  return pieces.map((piece, index) => (index % 2 ? <mark key={index}>{piece}</mark> : piece));
}

function countMatches({ messages, pattern }: Searched): number {
  if (!pattern) {
    return 0;
  }
  return messages
    .flatMap(({ speaker, timestamp, text }) => [speaker, timestamp ?? '', text])
    .reduce((sum, text) => sum + (text.match(pattern)?.length ?? 0), 0);
}

const Messages = memo(function Messages({ messages, pattern }: Searched) {
  const speakers = [...new Set(messages.map(({ speaker }) => speaker))];
  const voices = new Map(speakers.map((speaker, index) => [speaker, index % VOICES]));

  return messages.map(({ speaker, timestamp, text }, index) => (
    <li key={index} className={`message voice-${voices.get(speaker)}`}>
      <div className="message-head">
        <bdi className="speaker">{marked(speaker, pattern)}</bdi>
        {timestamp && <bdi className="hint">{marked(timestamp, pattern)}</bdi>}
      </div>
      <Text text={text}>{marked(text, pattern)}</Text>
    </li>
  ));
});

export function Conversation({ title, messages }: { title: string; messages: Message[] }) {
  const [query, setQuery] = useState('');
  const [steps, setSteps] = useState(0);
  const field = useRef<HTMLInputElement>(null);
  const list = useRef<HTMLOListElement>(null);

  const sought = useDeferredValue(query.trim());
  const pattern = useMemo(
    () => (sought ? new RegExp(`(${escapeRegExp(sought)})`, 'giu') : null),
    [sought],
  );
  const count = useMemo(() => countMatches({ messages, pattern }), [messages, pattern]);
  const current = count === 0 ? -1 : ((steps % count) + count) % count;

  useKey('F', () => field.current?.select());
  useEffect(() => {
    const match = list.current?.querySelectorAll('mark')[current];
    match?.classList.add('current');
    match?.scrollIntoView({ block: 'center' });
    return () => match?.classList.remove('current');
  }, [current, pattern, messages]);

  return (
    <section className="conversation" aria-label={title}>
      <div className="conversation-head">
        <h2>
          {title} <span className="hint">{counted(messages.length, 'message')}</span>
        </h2>
        <div className="find" role="search">
          <span className="hint" role="status">
            {pattern && (count === 0 ? 'No match' : `${current + 1} of ${count}`)}
          </span>
          {count > 1 && (
            <Button look="small" repeats onPress={() => setSteps(steps + 1)}>
              Next match
            </Button>
          )}
          <input
            ref={field}
            dir="auto"
            placeholder="Find"
            aria-label="Find in the conversation"
            aria-keyshortcuts="F"
            value={query}
            onChange={(event) => {
              setQuery(event.target.value);
              setSteps(0);
            }}
            onKeyDown={({ key, shiftKey, nativeEvent }) => {
              if (key === 'Enter' && !isComposing(nativeEvent)) {
                setSteps(steps + (shiftKey ? -1 : 1));
              }
            }}
          />
          <kbd aria-hidden>F</kbd>
        </div>
      </div>
      <ol ref={list}>
        <Messages messages={messages} pattern={pattern} />
      </ol>
    </section>
  );
}
