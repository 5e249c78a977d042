import { Module } from '@nestjs/common';
import { DeclareExposureHandler } from './declare-exposure.handler.js';
import { AddPersonHandler, ReplaceTokenHandler } from './invitation.handlers.js';
import { PeopleController } from './people.controller.js';

@Module({
  controllers: [PeopleController],
  providers: [AddPersonHandler, ReplaceTokenHandler, DeclareExposureHandler],
})
export class PeopleModule {}
