import { atomicity } from './atomicity.js';
import { coverage } from './coverage.js';
import { decontextuality } from './decontextuality.js';
import { economy } from './economy.js';
import { entailment } from './entailment.js';
import { redundancy } from './redundancy.js';
import { temporal } from './temporal.js';
import { triviality } from './triviality.js';

export const CONCLUSION_JUDGES = new Map(
  Object.entries({ decontextuality, temporal, atomicity, entailment, triviality, economy }),
);
export const SET_JUDGES = new Map(Object.entries({ coverage, redundancy }));

export const JUDGED_CRITERIA = [...CONCLUSION_JUDGES.keys(), ...SET_JUDGES.keys()];
