import type { Command } from 'commander';
import { definePrompts } from './judge/prompts.js';
import { defineRubric, defineScores } from './judge/rubric.js';
import { defineRun } from './judge/run.js';
import { defineSummary } from './judge/summary.js';

export function define(command: Command): void {
  command
    .description('Run an LLM judge against an OpenAI-compatible endpoint that you name.')
    .addHelpText('after', '\nSee the options of a run with: falinks judge run --help');
  defineRun(command.command('run', { isDefault: true }));
  defineSummary(command.command('summary'));
  definePrompts(command.command('prompts'));
  defineRubric(command.command('rubric'));
  defineScores(command.command('scores'));
}
