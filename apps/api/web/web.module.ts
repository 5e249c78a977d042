import { fileURLToPath } from 'node:url';
import fastifyStatic from '@fastify/static';
import { Module, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyAdapter } from '@nestjs/platform-fastify';
import { PAGE_POLICY } from '#libs/html';
import { DefaultGuidesController } from './default-guides.controller.js';

const BUILT_APP = fileURLToPath(new URL('../../../web/', import.meta.url));

/** The app's own policy forbids a report's inline styles. This one allows them, and no script. */
const REPORT_FRAME_POLICY = `${PAGE_POLICY}; frame-ancestors 'self'`;

/** Serves the React app. It routes by the address's fragment, so no other path falls back to it. */
@Module({ controllers: [DefaultGuidesController] })
export class WebModule implements OnModuleInit {
  constructor(private readonly host: HttpAdapterHost<FastifyAdapter>) {}

  async onModuleInit(): Promise<void> {
    const server = this.host.httpAdapter.getInstance();

    // An asset's name holds the hash of its content, so it never changes.
    await server.register(fastifyStatic, {
      root: `${BUILT_APP}assets`,
      prefix: '/assets/',
      immutable: true,
      maxAge: '1y',
    });
    server.get('/', (_request, reply) =>
      reply.sendFile('index.html', BUILT_APP, { immutable: false, maxAge: 0 }),
    );
    server.get('/report-frame', (_request, reply) =>
      reply
        .header('content-security-policy', REPORT_FRAME_POLICY)
        .type('text/html; charset=utf-8')
        .send('<!doctype html><html lang="en"><title>Report</title></html>'),
    );
  }
}
