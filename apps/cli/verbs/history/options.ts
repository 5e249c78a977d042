export const BATCH_ARGUMENT = [
  '[batch]',
  "the batch's id or name; the latest if left out",
] as const;

export const AT_OPTION = [
  '--at <when>',
  'as of this revision, or this time, such as 2026-03-09T10:15:00Z',
] as const;
