// Records in the import format. By default a conclusion is eligible, and a judge pass, on all five
// criteria, in a dataset that has the conversations c0 to c5.

export function conversation(id, fields = {}) {
  const messages = [
    { speaker: 'Ana', text: `Opening of ${id}.`, timestamp: '2026-03-09T10:15:00+01:00' },
    { speaker: 'Ben', text: `Reply in ${id}.`, timestamp: '1:56 pm on 8 May, 2026' },
  ];
  return { type: 'conversation', id, messages, ...fields };
}

export function conversations(count) {
  return Array.from({ length: count }, (_, position) => conversation(`c${position}`));
}

export function comparisons(derivable, ids = ['c1', 'c2', 'c3', 'c4', 'c5']) {
  return {
    comparisons: ids.map((id, key) => ({ conversation_id: id, derivable: key < derivable })),
  };
}

export function conclusion(id, { judge = {}, ...fields } = {}) {
  return {
    type: 'conclusion',
    id,
    conversation_id: 'c0',
    subject: 'Ana',
    text: `Statement ${id}.`,
    source_indices: [0],
    ...fields,
    judge: {
      decontextuality: { correct: true, failure_mode: null },
      temporal: { status: 'adequate', time_dependent: true, anchor: '2026-03' },
      atomicity: { propositions: ['One.'] },
      entailment: {
        claims: [
          { text: 'First claim.', status: 'supported' },
          { text: 'Second claim.', status: 'supported' },
        ],
      },
      triviality: comparisons(0),
      ...judge,
    },
  };
}

export function asFile(records) {
  return records.map((record) => `${JSON.stringify(record)}\n`).join('');
}

/** Conclusions dealt out over the conversations, each compared with the five after its source. */
export function spreadDataset(conversationCount, conclusionCount) {
  const idAt = (position) => `c${position % conversationCount}`;
  const conclusions = Array.from({ length: conclusionCount }, (_, position) => {
    const others = [1, 2, 3, 4, 5].map((offset) => idAt(position + offset));
    return conclusion(`k${position}`, {
      conversation_id: idAt(position),
      judge: { triviality: comparisons(position % 6, others) },
    });
  });
  return [...conversations(conversationCount), ...conclusions];
}
