import { counted } from '#libs/wording';
import { MAX_FINDINGS } from './audit.js';
import { valueInWords } from './differences.js';
import type { AuditReport, ExportCheck, Finding } from './report.js';

const SHOWN_CHANGES = 50;

function findingInWords({ revision, rule, message }: Finding): string {
  return `  ${revision === null ? '' : `revision ${revision}, `}${rule}: ${message}`;
}

function failureInWords({ findings }: AuditReport): string[] {
  const first = findings[0]?.revision ?? null;

  return [
    first === null ? 'FAILED.' : `FAILED at revision ${first}.`,
    ...findings.map(findingInWords),
    ...(findings.length === MAX_FINDINGS ? [`Only the first ${MAX_FINDINGS} are shown.`] : []),
  ];
}

function exportInWords({ revision, labels, older_rules, changes }: ExportCheck): string[] {
  const standing = older_rules
    ? 'has the right head, but an older version of the rules made it, so it cannot be recomputed'
    : `follows from this history: ${counted(labels, 'label')}, with their weights`;
  const cause = older_rules ? 'The newer rules and any later events' : 'Later events';
  const shown = changes
    .slice(0, SHOWN_CHANGES)
    .map((each) => `  ${each.subject}: ${valueInWords(each.before)} → ${valueInWords(each.after)}`);
  const more = changes.length - shown.length;

  return [
    `The export of revision ${revision} ${standing}.`,
    ...(changes.length > 0 ? [`${cause} would change it:`, ...shown] : []),
    ...(more > 0 ? [`  and ${more} more, which --json lists.`] : []),
  ];
}

function pinInWords({ revision, pinned_revision, export: exported }: AuditReport): string[] {
  if (pinned_revision === null) {
    return exported
      ? []
      : ['Nothing pins the head: --head or --export would show a rewritten chain.'];
  }

  const later = revision - pinned_revision;
  const rest = later > 0 ? ` It does not vouch for the ${counted(later, 'event')} after it.` : '';
  return [`The pinned hash is that of revision ${pinned_revision}.${rest}`];
}

function rulesInWords({ other_rules: { events, samples_not_repeatable } }: AuditReport): string[] {
  if (events === 0) {
    return [
      'The chain is unbroken, and no exposure, exclusion, serving-order or tiebreak rule was broken.',
    ];
  }

  const samples = `${counted(samples_not_repeatable, 'sample')} of that version could not be drawn again.`;
  return [
    'The chain is unbroken, and no exposure or exclusion rule was broken.',
    `${counted(events, 'event')} came under another version of the rules. The gate, serving order, ` +
      'generated tasks, shortfalls and completion were checked only for the other events.',
    ...(samples_not_repeatable > 0 ? [samples] : []),
  ];
}

export function auditInWords(report: AuditReport): string {
  if (!report.verified) {
    return failureInWords(report).join('\n');
  }

  const { repeated, not_repeatable } = report.routing;
  const unrepeated =
    `${counted(not_repeatable, 'routing decision')} of another version of Falinks could not be ` +
    'made again.';

  return [
    `Verified ${counted(report.revision + 1, 'event')}, up to the head ${report.head}.`,
    ...rulesInWords(report),
    `Drew ${counted(report.samples_redrawn, 'sample')} and made ` +
      `${counted(repeated, 'routing decision')} again, with the same result.`,
    ...(not_repeatable > 0 ? [unrepeated] : []),
    ...pinInWords(report),
    ...(report.export ? exportInWords(report.export) : []),
  ].join('\n');
}
