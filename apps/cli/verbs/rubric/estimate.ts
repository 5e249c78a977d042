import type { Command } from 'commander';
import type { RubricEstimate } from '#libs/rubrics';
import { printResult } from '../../terminal/output.js';
import { defineOnLabels, readLabels } from './inputs.js';
import { describeLeftOut, figure, interval, printWarnings } from './wording.js';

function inWords(result: RubricEstimate): string {
  const method =
    result.method === 'ppi'
      ? `Prediction-powered, from ${result.n} labeled runs and the judge's labels (λ = ${figure(result.lambda)}).`
      : `From the human labels of ${result.n} runs alone, with their weights.`;

  return [
    `${result.rubric}: mean ${figure(result.estimate)}, 95% interval ${interval(result)}`,
    method,
    `The judge's raw mean over ${result.judged} runs is ${figure(result.judge_mean)}. It is not an estimate.`,
    describeLeftOut(result.left_out),
  ].join('\n');
}

export function defineEstimate(command: Command): void {
  command.description('estimate the mean that people would give all runs');

  defineOnLabels(command, async (files, options) => {
    const { estimate } = await import('#libs/rubrics');
    const { rubric, human, judge } = await readLabels(files, options);
    const result = estimate(rubric, human, judge);

    printWarnings(result.warnings);
    printResult(result, options, inWords);
  });
}
