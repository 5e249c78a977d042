import { Controller, Get } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { defaultGuide } from '#libs/guides';
import { CRITERION_NAMES } from '#libs/protocol';
import { Allow } from '../access/index.js';
import { Returns } from '../http/index.js';

const defaultGuidesSchema = z.array(z.object({ criterion: z.string(), guide: z.string() }));

@ApiTags('batches')
@Controller('api/guides')
@Allow('operator', 'auditor')
export class DefaultGuidesController {
  @Get()
  @Returns(defaultGuidesSchema, 'Each criterion, with the guide that a batch pins by default.')
  listDefaultGuides(): Promise<z.infer<typeof defaultGuidesSchema>> {
    return Promise.all(
      CRITERION_NAMES.map(async (criterion) => ({
        criterion,
        guide: await defaultGuide(criterion),
      })),
    );
  }
}
