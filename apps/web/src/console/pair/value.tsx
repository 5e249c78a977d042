import { inWords } from '../../ui/format.js';
import { Text } from '../../ui/text.js';

/** Claims and comparisons are keyed from 0, and shown from 1, as their labelers saw them. */
export function nameOfKey(key: string): string {
  return inWords(key.replace(/\d+$/, (position) => String(Number(position) + 1)));
}

export function spell(value: string | number | boolean): string {
  const yesOrNo = value ? 'yes' : 'no';
  return typeof value === 'boolean' ? yesOrNo : String(value);
}

/** An answer or a judge's output, of whatever criterion. */
export function Value({ of }: { of: unknown }) {
  if (typeof of === 'string' || typeof of === 'number' || typeof of === 'boolean') {
    return <Text text={spell(of)} />;
  }
  const entries = Object.entries((of ?? {}) as Record<string, unknown>).filter(
    ([, inner]) => inner !== null,
  );
  if (entries.length === 0) {
    return <span className="muted">none</span>;
  }

  return (
    <dl className="value">
      {entries.map(([key, inner]) => (
        <div key={key}>
          <dt>{nameOfKey(key)}</dt>
          <dd>
            <Value of={inner} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
