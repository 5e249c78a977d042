import { ApiPropertyOptional } from '@nestjs/swagger';
import { IsOptional, isISO8601, ValidateBy } from 'class-validator';

function isRevisionOrTime(value: unknown): boolean {
  if (typeof value !== 'string') {
    return false;
  }
  // A time without a zone would mean something else on every server.
  const isTime = isISO8601(value, { strict: true }) && /T.*(Z|[+-]\d\d:\d\d)$/.test(value);
  return /^\d{1,15}$/.test(value) || (isTime && !Number.isNaN(Date.parse(value)));
}

export class AtQuery {
  @ApiPropertyOptional({ description: 'As of this revision, or this ISO 8601 time with its zone.' })
  @IsOptional()
  @ValidateBy({
    name: 'isRevisionOrTime',
    validator: {
      validate: isRevisionOrTime,
      defaultMessage: () => 'at must be a revision, or a time such as 2026-03-09T10:15:00Z',
    },
  })
  at?: string;
}
