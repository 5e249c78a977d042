// The least that a service on this stack can do for a labeling request: Nest on Fastify,
// validation, the CommandBus, and one durable insert that it shares with the requests beside it.
import 'reflect-metadata';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Body, Controller, Inject, Module, Param, Post, ValidationPipe } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { CommandBus, CommandHandler, CqrsModule } from '@nestjs/cqrs';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { IsInt } from 'class-validator';
import { databaseOf, placeFrom } from '../support/backends.js';

const database = await databaseOf(placeFrom(process.env));
await database.execute('create table facts (id bigserial primary key, data text not null)');

class RecordFact {
  constructor(fact) {
    this.fact = fact;
  }
}

class RecordFactHandler {
  #waiting = [];
  #isFlushing = false;

  execute({ fact }) {
    return new Promise((resolve) => {
      this.#waiting.push({ data: JSON.stringify(fact), resolve });
      if (!this.#isFlushing) {
        this.#flush();
      }
    });
  }

  async #flush() {
    this.#isFlushing = true;
    while (this.#waiting.length > 0) {
      await nextTurn();
      const group = this.#waiting.splice(0);
      const texts = group.map(({ data }) => data);
      await database.query('insert into facts (data) select unnest($1::text[])', [texts]);
      group.forEach(({ resolve }) => resolve());
    }
    this.#isFlushing = false;
  }
}

class AnswerBody {}

class FloorController {
  constructor(commands) {
    this.commands = commands;
  }

  async next() {
    const task = { lease: randomUUID(), kind: 'atomicity.count' };
    await this.commands.execute(new RecordFact(task));
    return { task };
  }

  async answer(lease, answer) {
    await this.commands.execute(new RecordFact({ lease, answer }));
    return { recorded: true };
  }
}

class FloorModule {}

// Plain JavaScript has no decorator syntax, so they are applied by hand.
const routes = FloorController.prototype;
const route = (path, name) =>
  Post(path)(routes, name, Object.getOwnPropertyDescriptor(routes, name));

IsInt()(AnswerBody.prototype, 'count');
CommandHandler(RecordFact)(RecordFactHandler);
Reflect.defineMetadata('design:paramtypes', [String, AnswerBody], routes, 'answer');
Param('lease')(routes, 'answer', 0);
Body()(routes, 'answer', 1);
route('queue/next', 'next');
route('leases/:lease/answer', 'answer');
Inject(CommandBus)(FloorController, undefined, 0);
Controller('api')(FloorController);
Module({
  imports: [CqrsModule.forRoot()],
  controllers: [FloorController],
  providers: [RecordFactHandler],
})(FloorModule);

const app = await NestFactory.create(FloorModule, new FastifyAdapter(), { logger: ['error'] });
app.useGlobalPipes(new ValidationPipe({ transform: true, whitelist: true }));
await app.listen(0, '127.0.0.1');
console.log(await app.getUrl());

await once(process, 'SIGTERM');
await app.close();
await database.close();
