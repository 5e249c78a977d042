import type { LabelingEvent } from '#events';
import { AUDIT_RULES, Auditor } from '#libs/auditor';

// Logs written by hand, as a faulty router would write them. Each is lawful up to its last event.

const SOURCE = 'source';
const COMPARISONS = ['a', 'b', 'c', 'd', 'e'];
const INTERPRET = 'decontextuality.interpret';
const ADJUDICATE = 'decontextuality.adjudicate';
const READING = { restatement: 'A reading.', unresolved: [] };
const FIRST_PAGES = {
  decontextuality: [INTERPRET],
  temporal: ['temporal.anchor'],
  atomicity: ['atomicity.count'],
  entailment: ['entailment.split', 'entailment.verdict'],
  triviality: ['triviality.informativeness', 'triviality.execution'],
};

class Script {
  readonly auditor = new Auditor();
  readonly breaches = [];
  revision = -1;
  private readonly pages: string[][];

  /** One pair for each criterion, all of the same conclusion. */
  constructor(criteria: string[], responses = 2, labelers = 6) {
    for (const person of ['ana', 'bo', 'cy', 'di', 'ed', 'flo'].slice(0, labelers)) {
      this.add('PersonAdded', { person, name: person, role: 'labeler' });
    }

    const pairs = criteria.map((criterion) => ({
      criterion,
      conclusion_id: 'k1',
      content: 'k1',
      conversation: SOURCE,
      comparisons: COMPARISONS,
      judged: criterion === 'triviality' ? COMPARISONS.map(() => true) : ['supported', 'supported'],
    }));
    this.pages = criteria.map((criterion) => [...FIRST_PAGES[criterion]]);
    this.add('BatchCreated', { responses }, { pairs });
  }

  add(type: string, data: object = {}, sample?) {
    const event = { type, data: { batch: 'b', ...data } } as LabelingEvent;
    this.breaches.push(...this.auditor.check({ ...event, revision: ++this.revision }, sample));
    return this;
  }

  on(
    type: string,
    person: string,
    task = 0,
    data: { pair?: number; [more: string]: unknown } = {},
  ) {
    const { pair = 0 } = data;
    return this.add(type, { pair, task, person, lease: `${person}-${pair}-${task}`, ...data });
  }

  serve(person: string, task = 0, data: { pair?: number; exposes?: string[] } = {}) {
    const page = this.pages[data.pair ?? 0][task];
    const shown = /adjudicate|verdict/.test(page) ? [SOURCE] : [];
    const exposes = page === 'triviality.execution' ? COMPARISONS : shown;
    return this.on('TaskServed', person, task, { page, exposes, ...data });
  }

  answer(person: string, answer: object, task = 0, pair = 0) {
    return this.serve(person, task, { pair }).on('AnswerSubmitted', person, task, { answer, pair });
  }

  create(page: string, data: object = {}) {
    const task = this.pages[0].push(page) - 1;
    const plain = { tiebreak: true, keys: null, adjudicates: null };
    return this.add('TaskCreated', { pair: 0, task, page, ...plain, ...data });
  }

  interpret(person: string) {
    const adjudicates = `${person}-0-0`;
    return this.answer(person, READING).create(ADJUDICATE, { tiebreak: false, adjudicates });
  }

  expose(person: string) {
    return this.add('ExposureDeclared', { person, conversations: [SOURCE] });
  }
}

const counts = (...votes: number[]) =>
  votes.reduce(
    (script, count, at) => script.answer(['ana', 'bo'][at], { count }),
    new Script(['atomicity']),
  );
const tiedCounts = () => counts(1, 2).create('atomicity.count');
const interpreted = () => new Script(['decontextuality']).interpret('ana').interpret('bo');
const tiedSplits = () =>
  new Script(['entailment']).answer('ana', { claims: ['x'] }).answer('bo', { claims: ['x', 'y'] });
const verdicts = (second: string) =>
  tiedSplits()
    .answer('cy', { statuses: { 0: 'supported', 1: 'supported' } }, 1)
    .answer('di', { statuses: { 0: 'supported', 1: second } }, 1);
const amend = (script: Script, answer: object) => script.on('AnswerAmended', 'ana', 0, { answer });
const FIRST_TASK = { tasks: [{ pair: 0, task: 0 }] };

const BREACHES: [rule: string, what: string, script: () => Script][] = [
  [
    'blind_after_exposure',
    'a blind task after a declared exposure',
    () => counts().expose('ana').serve('ana'),
  ],
  [
    'blind_after_exposure',
    'a tiebreak for the adjudicator',
    () =>
      interpreted()
        .answer('cy', { verdict: 'match' }, 1)
        .answer('cy', { verdict: 'wrong-claim' }, 2)
        .create(INTERPRET)
        .serve('cy', 3),
  ],
  [
    'blind_after_exposure',
    'a late answer after exposure',
    () =>
      counts()
        .serve('ana')
        .on('LeaseExpired', 'ana')
        .expose('ana')
        .on('AnswerSubmitted', 'ana', 0, { answer: { count: 1 } }),
  ],
  [
    'exposure_recorded',
    'an exposure left out',
    () => interpreted().serve('ana', 2, { exposes: [] }),
  ],
  ['self_adjudication', 'adjudicating one’s own response', () => interpreted().serve('ana', 1)],
  ['page_twice', 'a tiebreak for an earlier voter', () => tiedCounts().serve('ana', 1)],
  [
    'page_twice',
    'a retracted slot for its author',
    () => counts(1).on('AnswerRetracted', 'ana', 0, { reason: 'Careless.' }).serve('ana'),
  ],
  ['pages_overlap', 'Page 2 after Page 1', () => tiedSplits().serve('ana', 1)],
  [
    'pages_overlap',
    'Page 1 after Page 2 was only served',
    () =>
      new Script(['triviality'], 1)
        .serve('ana')
        .serve('bo', 1)
        .on('LeaseExpired', 'bo', 1)
        .on('LeaseExpired', 'ana')
        .serve('bo'),
  ],
  [
    'recusal',
    'a task after recusal',
    () => counts().serve('ana').on('LabelerRecused', 'ana').serve('ana'),
  ],
  ['response_count', 'a third initial response', () => counts(1, 1).serve('cy')],
  [
    'response_count',
    'a late answer whose slot is taken',
    () =>
      counts(1)
        .serve('bo')
        .on('LeaseExpired', 'bo')
        .serve('cy')
        .on('AnswerSubmitted', 'bo', 0, { answer: { count: 1 } }),
  ],
  [
    'one_lease',
    'two leases at once',
    () => new Script(['atomicity', 'entailment']).serve('ana').serve('ana', 0, { pair: 1 }),
  ],
  ['open_batch', 'a task of a closed batch', () => counts().add('BatchClosed').serve('ana')],
  [
    'active_labeler',
    'a task for a leaver',
    () => counts().add('PersonDeactivated', { person: 'ana' }).serve('ana'),
  ],
  ['roster_size', 'a batch on too small a roster', () => new Script(['atomicity'], 2, 3)],
  [
    'serving_order',
    'group 2 before group 1',
    () => new Script(['atomicity', 'temporal']).serve('ana'),
  ],
  [
    'serving_order',
    'group 2 before a slot that came free again',
    () =>
      new Script(['atomicity', 'temporal'], 1)
        .serve('bo', 0, { pair: 1 })
        .serve('ana')
        .on('TaskDeferred', 'ana')
        .on('LeaseExpired', 'bo', 0, { pair: 1 })
        .serve('ana'),
  ],
  [
    'serving_order',
    'the anchor before the interpretation',
    () => new Script(['temporal', 'decontextuality']).serve('ana'),
  ],
  [
    'gate',
    'an adjudication while a blind slot is leased',
    () => new Script(['decontextuality']).interpret('ana').serve('bo').serve('cy', 1),
  ],
  [
    'gate',
    'an escape although somebody exposed may adjudicate',
    () => interpreted().expose('di').serve('cy', 1),
  ],
  [
    'gate',
    'an escape for a task that is no adjudication',
    () =>
      new Script(['decontextuality', 'entailment'], 1)
        .interpret('ana')
        .answer('ana', { claims: ['x'] }, 0, 1)
        .serve('bo', 1, { pair: 1 }),
  ],
  [
    'adjudication',
    'an adjudication of "cannot tell"',
    () =>
      new Script(['temporal'])
        .answer('ana', { requires_time: true, cannot_tell: true })
        .create('temporal.adjudicate', { tiebreak: false, adjudicates: 'ana-0-0' }),
  ],
  ['tiebreak', 'a tiebreak with no tie', () => counts(1, 1).create('atomicity.count')],
  ['tiebreak', 'a tiebreak before the adjudications', () => interpreted().create(INTERPRET)],
  ['tiebreak', 'two tiebreaks at once', () => tiedCounts().create('atomicity.count')],
  [
    'tiebreak',
    'a tiebreak on a resolved claim',
    () => verdicts('unsupported').create('entailment.verdict', { keys: [0, 1] }),
  ],
  [
    'tiebreak',
    'a diagnostic tiebreak before Page 2',
    () => tiedSplits().create('entailment.split'),
  ],
  [
    'withdrawal',
    'withdrawing a needed tiebreak',
    () => tiedCounts().add('TaskWithdrawn', { pair: 0, task: 1 }),
  ],
  ['amendment', 'amending after exposure', () => amend(counts(1).expose('ana'), { count: 2 })],
  [
    'amendment',
    'amending an interpretation after its dates were shown',
    () =>
      amend(
        new Script(['decontextuality', 'temporal'])
          .interpret('ana')
          .serve('ana', 0, { pair: 1 })
          .on('LeaseExpired', 'ana', 0, { pair: 1 }),
        READING,
      ),
  ],
  [
    'amendment',
    'amending under a served tiebreak',
    () => amend(tiedCounts().serve('cy', 1), { count: 2 }),
  ],
  [
    'amendment',
    'amending under a served adjudication',
    () => amend(interpreted().serve('bo', 1), READING),
  ],
  [
    'amendment',
    'amending an answer that is not the latest',
    () =>
      amend(
        new Script(['atomicity', 'entailment'])
          .answer('ana', { count: 1 })
          .answer('ana', { claims: ['x'] }, 0, 1),
        { count: 2 },
      ),
  ],
  [
    'retraction',
    'retracting what was never answered',
    () => counts().serve('ana').on('AnswerRetracted', 'ana', 0, { reason: 'None.' }),
  ],
  ['shortfall', 'a shortfall that is not true', () => counts().add('ShortfallsOpened', FIRST_TASK)],
  [
    'shortfall',
    'clearing a shortfall that is true',
    () =>
      new Script(['atomicity'], 1, 2)
        .expose('ana')
        .expose('bo')
        .add('ShortfallsOpened', FIRST_TASK)
        .add('ShortfallsCleared', FIRST_TASK),
  ],
  ['completion', 'completion with a tie', () => tiedCounts().add('BatchCompleted')],
  [
    'completion',
    'completion with a diagnostic tie that somebody may break',
    () => verdicts('supported').add('BatchCompleted'),
  ],
  [
    'well_formed',
    'an answer that was never served',
    () => counts().on('AnswerSubmitted', 'ana', 0, { answer: { count: 1 } }),
  ],
];

test.each(BREACHES)('%s: the auditor catches %s, and nothing before it', (rule, _what, script) => {
  const { breaches, revision } = script();
  expect(breaches).toEqual([{ rule, revision, message: expect.any(String) }]);
});

test('every rule is broken at least once above', () => {
  expect(new Set(BREACHES.map(([rule]) => rule))).toEqual(new Set(AUDIT_RULES));
});

test.each([
  ['tiebreak', () => counts(1, 2)],
  ['adjudication', () => new Script(['decontextuality']).answer('ana', READING)],
  ['completion', () => counts(1, 1)],
  ['shortfall', () => new Script(['atomicity'], 1, 2).expose('ana').expose('bo')],
])('a missing %s is a loose end', (rule, script) => {
  expect(script().auditor.looseEnds()).toMatchObject([{ rule }]);
});
