import { ApiExtension, type OpenAPIObject } from '@nestjs/swagger';

const MEDIA_TYPES = {
  json: 'application/json',
  jsonl: 'application/x-ndjson',
  csv: 'text/csv',
  html: 'text/html',
  md: 'text/markdown',
};

export type FileFormat = keyof typeof MEDIA_TYPES;

const TEXT_FORMATS = 'x-text-formats';

interface MarkedOperation {
  responses: Record<string, { content?: object }>;
  [TEXT_FORMATS]?: FileFormat[];
}

export function contentTypeOf(format: FileFormat): string {
  return `${MEDIA_TYPES[format]}; charset=utf-8`;
}

/** Describes the text that a route answers with when `?format=` asks for other than JSON. */
export function AlsoReturns(...formats: FileFormat[]): MethodDecorator {
  return ApiExtension(TEXT_FORMATS, formats);
}

/** Nest gives every media type of a response one schema, so text formats are added afterwards. */
export function withTextFormats(document: OpenAPIObject): OpenAPIObject {
  for (const { get, post } of Object.values(document.paths)) {
    for (const operation of [get, post] as (MarkedOperation | undefined)[]) {
      for (const format of operation?.[TEXT_FORMATS] ?? []) {
        Object.assign(operation?.responses[200]?.content ?? {}, {
          [MEDIA_TYPES[format]]: { schema: { type: 'string' } },
        });
      }
      delete operation?.[TEXT_FORMATS];
    }
  }
  return document;
}
