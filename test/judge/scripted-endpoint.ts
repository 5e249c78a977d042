import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

/** A valid answer to each prompt, made from the material alone. */
export const PLAIN_ANSWERS = {
  'decontextuality-interpret': ({ conclusion }) => ({
    restatement: `Restated: ${conclusion}`,
    subject_key: 'user',
    unresolved: [],
    core_guess: false,
  }),
  'decontextuality-adjudicate': () => ({ reasoning: '', verdict: 'match' }),
  'temporal-anchor': () => ({ time_dependent: true, anchor: '2026-03' }),
  'temporal-adjudicate': () => ({ reasoning: '', verdict: 'match' }),
  atomicity: ({ conclusion }) => ({ propositions: conclusion.split(' and ') }),
  entailment: ({ conclusion }) => ({ claims: [{ text: conclusion, status: 'supported' }] }),
  triviality: () => ({ reasoning: '', derivable: false }),
  'economy-segments': () => ({ segments: [] }),
  'coverage-key': ({ conversation }) => ({ facts: conversation.map(({ text }) => text) }),
  'coverage-check': ({ facts }) => ({
    facts: facts.map(({ number }) => ({ number, covered: true })),
  }),
  redundancy: ({ conclusions }) => ({
    duplicate_pairs: [],
    clusters: conclusions.map(({ number }) => ({ topic: 'own', members: [number] })),
  }),
  rubric: () => ({ rationale: 'It is complete.', label: 'yes' }),
};

/** An answer that is a whole completion, for refusals, cut-offs and broken content. */
export function completion(message, finishReason = 'stop') {
  return (response) => {
    response.setHeader('content-type', 'application/json');
    const choices = [{ index: 0, finish_reason: finishReason, message }];
    response.end(
      JSON.stringify({ choices, usage: { prompt_tokens: 900, completion_tokens: 100 } }),
    );
  };
}

export function httpError(status, headers = {}, message = 'scripted') {
  return (response) => {
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    response.end(JSON.stringify({ error: { message } }));
  };
}

/** Gives each answer in turn, and the last from then on. */
export function inTurn(...answers) {
  return () => (answers.length > 1 ? answers.shift() : answers[0]);
}

/**
 * An OpenAI-compatible endpoint on loopback. `script` maps a prompt's name to a function of the
 * material, which returns the model's answer or a function that writes the HTTP response.
 */
export async function startEndpoint(script = {}) {
  const calls = [];
  const server = createServer(async (request, response) => {
    const body = await json(request).catch(() => null);
    if (!body) {
      return;
    }
    const name = body.response_format.json_schema.name;
    const material = JSON.parse(body.messages[1].content);
    const { url, headers } = request;
    calls.push({ name, material, body, url, headers, atMs: Date.now() });

    const answer = await (script[name] ?? PLAIN_ANSWERS[name])(material);
    const write =
      typeof answer === 'function' ? answer : completion({ content: JSON.stringify(answer) });
    write(response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    script,
    calls,
    shown: (name) => calls.filter((call) => call.name === name).map(({ material }) => material),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
