import { applyDecorators } from '@nestjs/common';
import { ApiResponse } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { z } from 'zod';
import { Returns } from '../http/index.js';
import type { SliceQuery } from './filters.js';

const LINK_HEADER = {
  description: 'On a full page, where the list may go on: `<path>; rel="next"`.',
  schema: { type: 'string' },
} as const;

/** Describes a route that answers with one page of a list. */
export function ReturnsPage(item: z.ZodType, summary: string): MethodDecorator {
  return applyDecorators(
    ApiResponse({ status: 200, headers: { Link: LINK_HEADER } }),
    Returns(item.array(), summary),
  );
}

/** Gives the page, and links a full one to the next under the same filters. */
export function linkedToNext<Item>(
  page: Item[],
  { offset, limit }: SliceQuery,
  reply: FastifyReply,
): Item[] {
  if (page.length === limit) {
    const next = new URL(reply.request.url, 'http://localhost');
    next.searchParams.set('offset', String(offset + limit));
    void reply.header('link', `<${next.pathname}${next.search}>; rel="next"`);
  }
  return page;
}
