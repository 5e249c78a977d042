import { z } from 'zod';
import { CRITERIA, DEFAULT_RULES, type JudgeOutput, required } from '#libs/protocol';
import { MissingAnswer, orMissing, someText } from '../model/call.js';
import { decontextuality } from './decontextuality.js';
import { entailment } from './entailment.js';
import type { AskPrompt, ConclusionCase, Judge, Output } from './judge.js';
import { temporal } from './temporal.js';

const RERUN = Object.entries({ decontextuality, entailment, temporal });

const segmentation = z.object({ segments: z.array(someText) });

function withoutSegment(text: string, segment: string): string {
  const [before = '', after = ''] = text.split(segment);
  const isGlued = /^\s*([.,;:!?]|$)/.test(after);
  const gap = !isGlued && /^\s|\s$/.test(before.slice(-1) + segment + after.slice(0, 1)) ? ' ' : '';
  return (before.trimEnd() + gap + after.trimStart()).trim();
}

function isRemovable(text: string, segment: string): boolean {
  return text.split(segment).length === 2 && withoutSegment(text, segment) !== '';
}

/** Pass or fail on each of the three criteria that applies to the conclusion. */
async function verdictsOn(text: string, original: ConclusionCase, ask: AskPrompt) {
  const subject = { ...original, conclusion: { ...original.conclusion, text } };
  const verdicts = new Map<string, boolean>();
  for (const [name, judge] of RERUN.filter(([, each]) => each.appliesTo?.(subject) ?? true)) {
    const output = { [name]: await judge.judge(subject, ask) } as JudgeOutput;
    const criterion = required(
      CRITERIA.find((each) => each.name === name),
      'a known criterion',
    );
    const assessed = criterion.assess(
      { ...subject.conclusion, judge: output },
      () => subject.source,
    );
    if (!('judged' in assessed)) {
      throw new MissingAnswer('malformed', `the answer gives no ${name} verdict`);
    }
    verdicts.set(name, criterion.passes(assessed.judged, DEFAULT_RULES));
  }
  return verdicts;
}

async function testSegments(segments: string[], subject: ConclusionCase, ask: AskPrompt) {
  const { text } = subject.conclusion;
  const whole = await verdictsOn(text, subject, ask);
  const tests: { text: string; changed: string[] | null }[] = [];
  const output: Output = { segments: tests };

  for (const segment of segments) {
    const ablated = await orMissing(verdictsOn(withoutSegment(text, segment), subject, ask));
    if (ablated instanceof MissingAnswer) {
      output.missing = ablated.reason;
      tests.push({ text: segment, changed: null });
    } else {
      const changed = [...whole.keys()].filter((name) => whole.get(name) !== ablated.get(name));
      tests.push({ text: segment, changed });
    }
  }

  const tested = tests.filter(({ changed }) => changed !== null).length;
  const needed = tests.filter(({ changed }) => changed?.length).length;
  return { score: tested > 0 ? needed / tested : null, ...output };
}

export const economy: Judge<ConclusionCase> = {
  prompts: ['economy-segments', ...RERUN.flatMap(([, judge]) => judge.prompts)],
  async judge(subject, ask) {
    const { text } = subject.conclusion;
    const { segments } = await ask('economy-segments', {
      material: { conclusion: text },
      answer: segmentation,
      fits: (answer) => answer.segments.every((segment) => isRemovable(text, segment)),
      standIn: { segments: [text.slice(Math.ceil(text.length * 0.75))] },
    });
    return segments.length === 0
      ? { score: null, segments }
      : testSegments([...new Set(segments)], subject, ask);
  },
};
