import { required } from '#libs/protocol';

/** The live tables under the present rules, and the rebuilt ones under the new rules. */
export interface Sides<Thing> {
  before: Thing;
  after: Thing;
}

export type Side = keyof Sides<unknown>;

export function onBothSides<Thing>(make: (side: Side) => Thing): Sides<Thing> {
  return { before: make('before'), after: make('after') };
}

export function differs<Thing>({ before, after }: Sides<Thing>): boolean {
  return before !== after;
}

/** The items, given in the same order for both sides, whose value differs. */
export function differences<Item, Place, Figure>(
  items: Sides<Item[]>,
  valueOf: (item: Item) => Figure,
  placeOf: (item: Item) => Place,
): (Place & Sides<Figure>)[] {
  return items.after.flatMap((item, position) => {
    const values = onBothSides((side) => valueOf(required(items[side][position], 'its match')));
    return differs(values) ? [{ ...placeOf(item), ...values }] : [];
  });
}
