import { z } from 'zod';
import { shownTimestamps, STATUS_OF_TEMPORAL_VERDICT, TEMPORAL_VERDICTS } from '#libs/protocol';
import { verdictAmong } from '../model/call.js';
import type { ConclusionCase, Judge } from './judge.js';

const assessment = z.object({ time_dependent: z.boolean(), anchor: z.string().nullable() });
const adjudication = z.object({ reasoning: z.string(), verdict: verdictAmong(TEMPORAL_VERDICTS) });

export const temporal: Judge<ConclusionCase> = {
  prompts: ['temporal-anchor', 'temporal-adjudicate'],
  appliesTo: ({ source }) => source.dating === 'dated',
  async judge({ conclusion, source }, ask) {
    const shown = { conclusion: conclusion.text, timestamps: shownTimestamps(conclusion, source) };
    const blind = await ask('temporal-anchor', {
      material: shown,
      answer: assessment,
      fits: ({ time_dependent, anchor }) => !time_dependent || Boolean(anchor?.trim()),
      standIn: { time_dependent: true, anchor: 'cannot determine' },
    });
    const { time_dependent } = blind;
    const anchor = time_dependent ? blind.anchor : null;

    // Unlike a labeler's, no first answer sets a status: every one is adjudicated.
    const { verdict, reasoning } = await ask('temporal-adjudicate', {
      material: { conversation: source.messages, ...shown, time_dependent, anchor },
      answer: adjudication,
      standIn: { reasoning: '', verdict: 'match' },
    });
    return { status: STATUS_OF_TEMPORAL_VERDICT[verdict], time_dependent, anchor, reasoning };
  },
};
