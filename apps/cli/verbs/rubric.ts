import type { Command } from 'commander';
import { defineCalibrate } from './rubric/calibrate.js';
import { defineDrift } from './rubric/drift.js';
import { defineEstimate } from './rubric/estimate.js';
import { defineLabel } from './rubric/label.js';
import { defineScore } from './rubric/score.js';
import { defineGate, defineStatus } from './rubric/status.js';

export function define(command: Command): void {
  command.description('Calibrate any judge against people, and use it only once they agree.');
  defineLabel(command.command('label'));
  defineCalibrate(command.command('calibrate'));
  defineScore(command.command('score'));
  defineEstimate(command.command('estimate'));
  defineDrift(command.command('drift'));
  defineStatus(command.command('status'));
  defineGate(command.command('gate'));
}
