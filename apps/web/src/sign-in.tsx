import { useState } from 'react';
import { session, signIn, tokenIn } from './session.js';
import { Button } from './ui/button.js';
import { Field, Form } from './ui/form.js';
import { Notice } from './ui/notice.js';
import { Brand } from './ui/top-bar.js';

const REFUSED = 'That token is unknown, or has been revoked. Ask your operator for a new link.';

export function SignIn() {
  const [text, setText] = useState('');
  const [problem, setProblem] = useState(session.wasRefused ? REFUSED : null);

  function submit() {
    const token = tokenIn(text);
    if (token) {
      signIn(token);
    } else {
      setProblem('That is neither a token nor an invite link. Paste it again, whole.');
    }
  }

  return (
    <main className="centered card stack">
      <Brand />
      <h1>Sign in</h1>
      {problem && <Notice tone="bad">{problem}</Notice>}
      <Form onSubmit={submit}>
        <Field label="Invite link or token" hint="Your operator gives you one.">
          <input
            type="password"
            autoFocus
            required
            value={text}
            onChange={(event) => setText(event.target.value)}
          />
        </Field>
        <Button look="primary" type="submit">
          Sign in
        </Button>
      </Form>
    </main>
  );
}
