import { memoize } from 'es-toolkit/function/memoize';
import type { ChatCompletionCreateParamsNonStreaming } from 'openai/resources/chat/completions';
import { z } from 'zod';
import type { Call } from './call.js';

export type ChatRequest = ChatCompletionCreateParamsNonStreaming;

const BYTES_PER_TOKEN = 4;

const jsonSchemaOf = memoize((answer: z.ZodType) => {
  const { $schema, ...schema } = z.toJSONSchema(answer);
  return schema;
});

/** The instructions and the material travel in separate messages, the material as JSON. */
export function requestFor<Answer>(
  { name, instructions, material, answer }: Call<Answer>,
  model: string,
  parameters: Record<string, unknown>,
): ChatRequest {
  const schema = jsonSchemaOf(answer);
  const shape = `Answer with one JSON object of this schema:\n${JSON.stringify(schema)}`;
  return {
    response_format: { type: 'json_schema', json_schema: { name, strict: true, schema } },
    ...parameters,
    model,
    stream: false,
    messages: [
      { role: 'system', content: `${instructions}\n\n${shape}` },
      { role: 'user', content: JSON.stringify(material) },
    ],
  };
}

/** A rule of thumb: every model has its own tokenizer. */
export function estimateTokens(content: unknown): number {
  return Math.ceil(Buffer.byteLength(JSON.stringify(content)) / BYTES_PER_TOKEN);
}
