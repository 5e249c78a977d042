import {
  CLAIM_STATUSES,
  DECONTEXTUALITY_VERDICTS,
  type JudgeOutput,
  TEMPORAL_STATUSES,
} from '#libs/protocol';
import type { Fields } from './fields.js';

const CRITERIA = ['decontextuality', 'temporal', 'atomicity', 'entailment', 'triviality'];

function readDecontextuality(output: Fields): JudgeOutput['decontextuality'] {
  output.keepUnknown(['correct', 'failure_mode']);
  const correct = output.boolean('correct');
  const verdict = output.verdict('failure_mode', DECONTEXTUALITY_VERDICTS);
  if (correct !== null && verdict !== null && correct !== (verdict === 'match')) {
    output.fault('failure_mode', `"${verdict}" contradicts correct: ${correct}`);
  }
  return { correct, failure_mode: verdict === 'match' ? null : verdict };
}

function readTemporal(output: Fields): JudgeOutput['temporal'] {
  output.keepUnknown(['status', 'time_dependent', 'anchor']);
  return {
    status: output.verdict('status', TEMPORAL_STATUSES),
    time_dependent: output.boolean('time_dependent'),
    anchor: output.label('anchor'),
  };
}

function readAtomicity(output: Fields): JudgeOutput['atomicity'] {
  output.keepUnknown(['propositions']);
  return { propositions: output.list('propositions', (items, position) => items.text(position)) };
}

function readEntailment(output: Fields): JudgeOutput['entailment'] {
  output.keepUnknown(['claims']);
  const claims = output.list('claims', (items, position) => {
    const claim = items.object(position);
    claim?.keepUnknown(['text', 'status']);
    const text = claim?.text('text');
    const status = claim?.verdict('status', CLAIM_STATUSES) ?? null;
    return text ? { text, status } : null;
  });
  return { claims };
}

function readTriviality(output: Fields): JudgeOutput['triviality'] {
  output.keepUnknown(['comparisons']);
  const comparisons = output.list('comparisons', (items, position) => {
    const comparison = items.object(position);
    comparison?.keepUnknown(['conversation_id', 'derivable']);
    const id = comparison?.id('conversation_id');
    const derivable = comparison?.boolean('derivable') ?? null;
    return id ? { conversation_id: id, derivable } : null;
  });
  return { comparisons };
}

/** Output that is missing or incomplete is no fault: it leaves the conclusion ineligible. */
export function readJudgeOutput(conclusion: Fields): JudgeOutput {
  const judge = conclusion.object('judge');
  const output: JudgeOutput = {};
  function add<Name extends keyof JudgeOutput>(
    name: Name,
    read: (fields: Fields) => JudgeOutput[Name],
  ): void {
    const fields = judge?.object(name);
    if (fields) {
      output[name] = read(fields);
    }
  }

  judge?.keepUnknown(CRITERIA);
  add('decontextuality', readDecontextuality);
  add('temporal', readTemporal);
  add('atomicity', readAtomicity);
  add('entailment', readEntailment);
  add('triviality', readTriviality);
  return output;
}
