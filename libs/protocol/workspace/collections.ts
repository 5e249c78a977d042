export function pushTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) {
    list.push(item);
  } else {
    lists.set(key, [item]);
  }
}

export function addTo<Key, Item>(sets: Map<Key, Set<Item>>, key: Key, item: Item): void {
  sets.set(key, (sets.get(key) ?? new Set<Item>()).add(item));
}

export function setMembership<Item>(set: Set<Item>, item: Item, isMember: boolean): void {
  if (isMember) {
    set.add(item);
  } else {
    set.delete(item);
  }
}

export function findIn<Item>(
  items: Iterable<Item> | undefined,
  matches: (item: Item) => boolean,
): Item | undefined {
  for (const item of items ?? []) {
    if (matches(item)) {
      return item;
    }
  }
  return undefined;
}
