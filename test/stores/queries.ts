/** What both databases must do alike. `current` gives the open database. */
export function behavesAsADatabase(current) {
  const numbers = async (on = current()) =>
    (await on.query('select n from numbers order by n')).map(({ n }) => n);
  const insert = (n) => ({ sql: 'insert into numbers values ($1)', params: [n] });

  beforeEach(() =>
    current().execute('drop table if exists numbers; create table numbers (n int primary key)'),
  );

  test('passes and returns each kind of value', async () => {
    const texts = ['NULL', '', 'a,"b"\\{c}', '😀\n', null];
    const json = JSON.stringify({ text: '\0\ud83d', list: [1] });

    const rows = await current().query(
      `select $1::text as text, $2::int8 as big, $3::bool as flag, $4::text as nothing,
        $5::json as json, $6::float8 as float, $7::int8[] as bigs, $8::bool[] as flags,
        array(select unnest($9::text[])) as texts, (select sum(2::int8)) as sum`,
      ["it's", 2 ** 53 - 1, false, null, json, 0.1, [1, null], [true, false], texts],
    );

    expect(rows).toEqual([
      {
        text: "it's",
        big: 2 ** 53 - 1,
        flag: false,
        nothing: null,
        json: JSON.parse(json),
        float: 0.1,
        bigs: [1, null],
        flags: [true, false],
        texts,
        sum: 2,
      },
    ]);
  });

  test('a batch is all or nothing, and reports its first error', async () => {
    const later = { sql: 'insert into numbers values ($1 + 1)', params: [2] };
    await expect(current().batch([insert(1), insert(1), later, later])).rejects.toThrow(
      /duplicate/,
    );
    expect(await numbers()).toEqual([]);

    await current().batch([insert(1), later], { durable: false });
    expect(await numbers()).toEqual([1, 3]);
  });

  test('a transaction commits, or rolls back when its work throws', async () => {
    const failing = current().transaction(async (tx) => {
      await tx.query('insert into numbers values (1)');
      throw new Error('changed my mind');
    });
    const passing = current().transaction(async (tx) => {
      await tx.query('insert into numbers values (2)');
      return numbers(tx);
    });

    await expect(failing).rejects.toThrow('changed my mind');
    expect(await passing).toEqual([2]);
    expect(await numbers()).toEqual([2]);
  });

  test('a transaction that swallowed an error does not pass for committed', async () => {
    const work = (tx) => tx.query('select 1 / 0').catch(() => {});
    await expect(current().transaction(work)).rejects.toThrow(/rolled back/);
  });

  test('a transaction cannot be used after its end', async () => {
    const tx = await current().transaction(async (tx) => tx);
    await expect(tx.query('select 1')).rejects.toThrow(/ended/);
  });

  test('transaction options hold for that transaction alone', async () => {
    const settings = (on) =>
      on.query(`select current_setting('synchronous_commit') as sync,
        current_setting('transaction_isolation') as isolation`);

    expect(await current().transaction(settings, { durable: false, snapshot: true })).toEqual([
      { sync: 'off', isolation: 'repeatable read' },
    ]);
    expect(await settings(current())).toEqual([{ sync: 'on', isolation: 'read committed' }]);
  });
}

export async function expectAppendOnly(database) {
  for (const sql of ['update events set type = type', 'delete from events', 'truncate events']) {
    await expect(database.query(sql)).rejects.toThrow(/append-only/);
  }
}
