import type { Partition } from '#events';
import { type PairRecord, required } from '#libs/protocol';
import { type BatchFacts, type ConclusionText, ExportBuilder } from './builder.js';
import type { Export, Label, Omitted } from './schema.js';

/** One batch at one revision, wherever it was read from. */
export interface ExportSource {
  facts: BatchFacts;
  resolvedByCell: Map<string, number>;
  /** The resolved pairs, or the others, in the sample's order and in short pages. */
  pairs(resolved: boolean): AsyncIterable<PairRecord[]>;
  conclusions(ids: string[]): Promise<Map<string, ConclusionText>>;
  nameOf: (person: string) => string;
}

/** An export in the order in which it is made: each part is read once, after those above it. */
export interface ExportParts {
  opening: ReturnType<ExportBuilder['opening']>;
  labels: AsyncIterable<Label[]>;
  omitted: AsyncIterable<Omitted[]>;
  closing(): ReturnType<ExportBuilder['closing']>;
}

interface Page {
  pairs: PairRecord[];
  conclusions: Map<string, ConclusionText>;
}

/** The next page's conclusions are fetched while this one is written. */
async function* withConclusions(source: ExportSource, resolved: boolean): AsyncIterable<Page> {
  let previous: Promise<Page> | undefined;

  for await (const pairs of source.pairs(resolved)) {
    const ids = pairs.map((pair) => pair.conclusion_id);
    const next = source.conclusions(ids).then((conclusions) => ({ pairs, conclusions }));
    // A reader who has hung up never meets its failure.
    next.catch(() => {});

    if (previous) {
      yield await previous;
    }
    previous = next;
  }
  if (previous) {
    yield await previous;
  }
}

export function exportParts(source: ExportSource, partition: Partition | null): ExportParts {
  const builder = new ExportBuilder(source.facts, source.resolvedByCell, partition);

  async function* entries(resolved: boolean): AsyncIterable<(Label | Omitted)[]> {
    for await (const { pairs, conclusions } of withConclusions(source, resolved)) {
      yield pairs.flatMap((pair) => {
        const conclusion = required(conclusions.get(pair.conclusion_id), 'a sampled conclusion');
        return builder.add(pair, conclusion) ?? [];
      });
    }
  }

  return {
    opening: builder.opening(),
    labels: entries(true) as AsyncIterable<Label[]>,
    omitted: entries(false) as AsyncIterable<Omitted[]>,
    closing: () => builder.closing(source.nameOf),
  };
}

async function collect<Entry>(pages: AsyncIterable<Entry[]>): Promise<Entry[]> {
  const collected: Entry[][] = [];
  for await (const page of pages) {
    collected.push(page);
  }
  return collected.flat();
}

export async function collectExport(parts: ExportParts): Promise<Export> {
  const labels = await collect(parts.labels);
  const omitted = await collect(parts.omitted);
  return { ...parts.opening, labels, omitted, ...parts.closing() };
}
