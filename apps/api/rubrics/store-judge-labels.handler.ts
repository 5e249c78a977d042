import { createHash, randomUUID } from 'node:crypto';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { type JudgeLabel, RUBRIC_STATUSES, type Scoring } from '#events';
import { writeBulk } from '#libs/event-store';
import { quote } from '#libs/files';
import { type Sender, Stores } from '#libs/log';
import { sortedBy } from '#libs/protocol';
import { idField, rubricDigest, rubricName, rubricSchema } from '#libs/rubrics';
import { sendingFile } from '../access/index.js';
import { WorkspaceService } from '../workspace/index.js';
import { readUpload } from './upload.js';

export const storedLabelsSchema = z
  .object({
    rubric: z.string(),
    digest: z.string(),
    model: z.string(),
    labels: z.int(),
    invalid: z.int().describe('Of those, the answers that are not on the scale.'),
    added: z.boolean().describe('False if the very same labels had been stored before.'),
  })
  .meta({ id: 'StoredLabels' });

export type StoredLabels = z.infer<typeof storedLabelsSchema>;

const headingSchema = z.object({ rubric: rubricSchema, status: z.enum(RUBRIC_STATUSES) });

// Strict, so that a rationale's text is refused rather than quietly sent again and again.
const judgeLabelSchema = z.strictObject({
  run_id: idField,
  label: z.union([z.string(), z.number()]).nullable(),
  tainted: z.boolean().nullable().default(null),
  rationale_digest: z.hash('sha256').nullable().default(null),
});

export class StoreJudgeLabels extends Command<StoredLabels> {
  constructor(
    readonly bytes: AsyncIterable<Uint8Array>,
    readonly sender: Sender,
  ) {
    super();
  }
}

async function readLabels(bytes: AsyncIterable<Uint8Array>) {
  const byRun = new Map<string, JudgeLabel>();
  const heading = await readUpload(bytes, {
    heading: headingSchema,
    record: judgeLabelSchema,
    accept(given, _line, { rubric: { levels } }) {
      if (byRun.has(given.run_id)) {
        return { field: 'run_id', message: `${quote(given.run_id)} is also on an earlier line` };
      }
      byRun.set(given.run_id, given);

      const isOnScale = given.label === null || levels.includes(given.label);
      return isOnScale ? null : { field: 'label', message: `must be null or in ${quote(levels)}` };
    },
  });
  return { ...heading, labels: sortedBy([...byRun.values()], ({ run_id }) => run_id) };
}

@CommandHandler(StoreJudgeLabels)
export class StoreJudgeLabelsHandler implements ICommandHandler<StoreJudgeLabels> {
  constructor(
    private readonly workspace: WorkspaceService,
    private readonly stores: Stores,
  ) {}

  async execute({ bytes, sender }: StoreJudgeLabels): Promise<StoredLabels> {
    const { rubric, status, labels } = await readLabels(bytes);
    const { id, version, scale, levels, judge } = rubric;
    const origin = { digest: rubricDigest(rubric), model: judge.model };

    const lines = labels.map((label) => JSON.stringify(label));
    const hash = createHash('sha256').update(origin.digest);
    lines.forEach((line) => hash.update(line));
    const scoring = hash.digest('hex');

    const added = await this.store(
      { scoring, rubric: id, version, ...origin, status, scale, levels },
      lines,
      sendingFile(sender, scoring),
    );
    const invalid = labels.filter(({ label }) => label === null).length;
    return { rubric: rubricName(rubric), ...origin, labels: labels.length, invalid, added };
  }

  private async store(scoring: Scoring, lines: string[], sender: Sender): Promise<boolean> {
    const { writer } = this.workspace;
    const { isRepeated, isKnown } = await writer.read((state) => ({
      isRepeated: writer.completedBefore(sender) !== undefined,
      isKnown: state.scorings.has(scoring.scoring),
    }));
    if (isKnown) {
      return isRepeated;
    }

    const labels = await writeBulk(this.stores.events, `judge-labels-${randomUUID()}`, lines);
    const command = { type: 'StoreJudgeLabels', ...scoring, labels } as const;
    return writer.submit(command, sender, (_state, event) => event !== undefined);
  }
}
