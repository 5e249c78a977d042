import { Body, Controller, Get, Inject, Param, Post, Req } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { ROLES } from '#events';
import type { Settings } from '#libs/settings';
import { Allow, type Caller, From } from '../access/index.js';
import { type Acknowledgment, acknowledgmentSchema, Returns } from '../http/index.js';
import { Decide, SETTINGS } from '../workspace/index.js';
import { DeclareExposure } from './declare-exposure.handler.js';
import { AddPerson, type Credentials, ReplaceToken } from './invitation.handlers.js';
import { ExposureBody, NewPersonBody, RetractAllBody } from './people.requests.js';

const invitationSchema = z
  .object({
    id: z.string(),
    token: z.string().describe('Shown only here.'),
    invite_url: z.string(),
  })
  .meta({ id: 'Invitation' });
const identitySchema = z
  .object({ id: z.string(), name: z.string(), role: z.enum(ROLES) })
  .meta({ id: 'Identity' });

type Invitation = z.infer<typeof invitationSchema>;

@ApiTags('people')
@Controller('api')
@Allow('operator')
export class PeopleController {
  constructor(
    private readonly commands: CommandBus,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  @Get('me')
  @Allow(...ROLES)
  @Returns(identitySchema, 'Whose token this is.')
  getMe(@From() { id, name, role }: Caller): z.infer<typeof identitySchema> {
    return { id, name, role };
  }

  @Post('people')
  @Returns(invitationSchema, 'Add a person, and make their token.', 201)
  async addPerson(
    @Body() body: NewPersonBody,
    @From() caller: Caller,
    @Req() request: FastifyRequest,
  ): Promise<Invitation> {
    return this.invitation(await this.commands.execute(new AddPerson(body, caller)), request);
  }

  @Post('people/:id/token')
  @Returns(invitationSchema, "Replace a person's token. The old one stops working at once.")
  async replaceToken(
    @Param('id') id: string,
    @From() caller: Caller,
    @Req() request: FastifyRequest,
  ): Promise<Invitation> {
    return this.invitation(
      await this.commands.execute(new ReplaceToken(id, false, caller)),
      request,
    );
  }

  @Post('people/:id/reactivate')
  @Returns(invitationSchema, 'Bring a person back, with their exposure and a new token.')
  async reactivatePerson(
    @Param('id') id: string,
    @From() caller: Caller,
    @Req() request: FastifyRequest,
  ): Promise<Invitation> {
    return this.invitation(
      await this.commands.execute(new ReplaceToken(id, true, caller)),
      request,
    );
  }

  @Post('people/:id/deactivate')
  @Returns(acknowledgmentSchema, "Revoke a person's token and lease. Answers and exposure stay.")
  deactivatePerson(@Param('id') person: string, @From() caller: Caller): Promise<Acknowledgment> {
    return this.commands.execute(new Decide({ type: 'DeactivatePerson', person }, caller));
  }

  @Post('people/:id/away')
  @Returns(acknowledgmentSchema, 'Stop waiting for a labeler, until their next request.')
  markAway(@Param('id') person: string, @From() caller: Caller): Promise<Acknowledgment> {
    return this.commands.execute(new Decide({ type: 'MarkAway', person }, caller));
  }

  @Post('people/:id/exposures')
  @Returns(
    acknowledgmentSchema,
    'Declare that a labeler has seen conversations. Nothing undoes it.',
  )
  declareExposure(
    @Param('id') person: string,
    @Body() body: ExposureBody,
    @From() caller: Caller,
  ): Promise<Acknowledgment> {
    return this.commands.execute(new DeclareExposure(person, body, caller));
  }

  @Post('people/:id/retract')
  @Returns(acknowledgmentSchema, "Retract all of a labeler's answers, and reopen their slots.")
  retractAnswersOf(
    @Param('id') person: string,
    @Body() { reason, batch }: RetractAllBody,
    @From() caller: Caller,
  ): Promise<Acknowledgment> {
    const command = { type: 'RetractAnswersOf', person, batch: batch ?? null, reason } as const;
    return this.commands.execute(new Decide(command, caller));
  }

  /** The token is in the fragment, which a browser sends to no server, and so to no log. */
  private invitation({ id, token }: Credentials, request: FastifyRequest): Invitation {
    const origin = this.settings.publicUrl ?? `${request.protocol}://${request.host}`;
    return { id, token, invite_url: `${origin}/#token=${token}` };
  }
}
