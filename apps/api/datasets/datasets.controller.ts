import { createReadStream } from 'node:fs';
import { Controller, Post, Query } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { EXAMPLE_DATASET_PATH } from '#libs/dataset';
import { Allow, type Caller, From } from '../access/index.js';
import { MAX_NAME_CHARACTERS, Returns, TakesFile, TextField, Upload } from '../http/index.js';
import { ImportDataset, type Imported, importedSchema } from './import-dataset.handler.js';

class ImportQuery {
  @TextField(MAX_NAME_CHARACTERS, { optional: true })
  name?: string;
}

@ApiTags('datasets')
@Controller('api/datasets')
@Allow('operator')
export class DatasetsController {
  constructor(private readonly commands: CommandBus) {}

  @Post()
  @TakesFile('Conversations and judged conclusions, as JSON Lines or one JSON document.')
  @Returns(
    importedSchema,
    'Import a dataset, all or nothing. The same content gives the same id.',
    201,
  )
  importDataset(
    @Upload() bytes: AsyncIterable<Uint8Array>,
    @Query() { name }: ImportQuery,
    @From() caller: Caller,
  ): Promise<Imported> {
    return this.commands.execute(new ImportDataset(bytes, name, caller));
  }

  @Post('example')
  @Returns(importedSchema, 'Import the fictional example dataset.', 201)
  importExample(@From() caller: Caller): Promise<Imported> {
    const bytes = createReadStream(EXAMPLE_DATASET_PATH);
    return this.commands.execute(new ImportDataset(bytes, 'Example', caller));
  }
}
