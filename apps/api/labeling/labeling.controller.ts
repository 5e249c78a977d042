import { Body, Controller, Get, Header, Param, Post } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Allow, type Caller, From } from '../access/index.js';
import { type Acknowledgment, acknowledgmentSchema, ReasonBody, Returns } from '../http/index.js';
import { Decide } from '../workspace/index.js';
import { GetLatestAnswer } from './latest-answer.handler.js';
import { ActOnLease, RenewLease } from './lease.handlers.js';
import { pageBytes } from './page-bytes.js';
import { ServeNext } from './serve-next.handler.js';
import {
  answerSchema,
  type Heartbeat,
  heartbeatSchema,
  type LatestAnswer,
  latestAnswerSchema,
  nextSchema,
} from './task.schema.js';

// Which shape an answer must have depends on its lease, so the protocol checks it.
const AnswerBody = (): ParameterDecorator => Body({ schema: answerSchema });

@ApiTags('labeling')
@Controller('api')
@Allow('labeler')
export class LabelingController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Post('queue/next')
  @Returns(nextSchema, 'Take the next task, or get the one you hold. Serving a task exposes you.')
  @Header('content-type', 'application/json; charset=utf-8')
  async serveNext(@From() caller: Caller): Promise<Buffer> {
    return pageBytes(await this.commands.execute(new ServeNext(caller)));
  }

  @Post('leases/:lease/answer')
  @Returns(acknowledgmentSchema, 'Answer a task. The same answer, sent again, adds nothing.')
  submitAnswer(
    @Param('lease') lease: string,
    @AnswerBody() answer: unknown,
    @From() caller: Caller,
  ): Promise<Acknowledgment> {
    const command = { type: 'SubmitAnswer', person: caller.id, lease, answer } as const;
    return this.commands.execute(new ActOnLease(command, caller));
  }

  @Post('leases/:lease/amend')
  @Returns(acknowledgmentSchema, 'Correct your latest answer, while nothing depends on it.')
  amendAnswer(
    @Param('lease') lease: string,
    @AnswerBody() answer: unknown,
    @From() caller: Caller,
  ): Promise<Acknowledgment> {
    const command = { type: 'AmendAnswer', person: caller.id, lease, answer } as const;
    return this.commands.execute(new ActOnLease(command, caller));
  }

  @Post('leases/:lease/later')
  @Returns(acknowledgmentSchema, 'Put a task off until after your other work of its group.')
  deferTask(@Param('lease') lease: string, @From() caller: Caller): Promise<Acknowledgment> {
    const command = { type: 'DeferTask', person: caller.id, lease } as const;
    return this.commands.execute(new ActOnLease(command, caller));
  }

  @Post('leases/:lease/recuse')
  @Returns(acknowledgmentSchema, 'Give a task up for good.')
  recuse(
    @Param('lease') lease: string,
    @Body() { reason }: ReasonBody,
    @From() caller: Caller,
  ): Promise<Acknowledgment> {
    const command = { type: 'Recuse', person: caller.id, lease, reason } as const;
    return this.commands.execute(new ActOnLease(command, caller));
  }

  @Post('leases/:lease/heartbeat')
  @Returns(heartbeatSchema, 'Renew the lease that you hold.')
  renewLease(@Param('lease') lease: string, @From() caller: Caller): Promise<Heartbeat> {
    return this.commands.execute(new RenewLease(lease, caller.id));
  }

  @Get('me/latest-answer')
  @Returns(latestAnswerSchema, 'Your latest answer with its task, if you can still amend it.')
  getLatestAnswer(@From() caller: Caller): Promise<LatestAnswer> {
    return this.queries.execute(new GetLatestAnswer(caller.id));
  }

  @Post('leases/:lease/retract')
  @Allow('operator')
  @Returns(
    acknowledgmentSchema,
    'Retract an answer: its adjudication is void, and its slot reopens.',
  )
  retractAnswer(
    @Param('lease') lease: string,
    @Body() { reason }: ReasonBody,
    @From() caller: Caller,
  ): Promise<Acknowledgment> {
    return this.commands.execute(new Decide({ type: 'RetractAnswer', lease, reason }, caller));
  }
}
