import { z } from 'zod';
import { isEachNumberOnce, type Judge, numbered, type SetCase } from './judge.js';

const grouping = z.object({
  duplicate_pairs: z.array(z.object({ first: z.number(), second: z.number() })),
  clusters: z.array(z.object({ topic: z.string(), members: z.array(z.number()) })),
});

type Grouping = z.infer<typeof grouping>;

function isGroupingOf(count: number, { duplicate_pairs, clusters }: Grouping): boolean {
  const members = clusters.flatMap((cluster) => cluster.members);
  const known = new Set(members);
  return (
    isEachNumberOnce(members, count) &&
    duplicate_pairs.every(
      ({ first, second }) => first !== second && known.has(first) && known.has(second),
    )
  );
}

export const redundancy: Judge<SetCase> = {
  prompts: ['redundancy'],
  async judge({ conclusions }, ask) {
    const count = conclusions.length;
    const { duplicate_pairs, clusters } = await ask('redundancy', {
      material: { conclusions: numbered(conclusions.map(({ text }) => text)) },
      answer: grouping,
      fits: (answer) => isGroupingOf(count, answer),
      standIn: { duplicate_pairs: [], clusters: [] },
    });

    const idOf = (number: number) => conclusions[number - 1]?.id;
    const pairs = duplicate_pairs.map(({ first, second }) => [idOf(first), idOf(second)]);
    const largest = clusters.reduce((size, { members }) => Math.max(size, members.length), 0);
    return {
      duplicate_rate: new Set(pairs.flat()).size / count,
      fixation: largest / count,
      duplicate_pairs: pairs,
      clusters: clusters.map(({ topic, members }) => ({ topic, members: members.map(idOf) })),
    };
  },
};
