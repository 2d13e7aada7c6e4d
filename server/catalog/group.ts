/** Groups items by key, keeping their order. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

const MOST_SCANS = 8;

/** Finds items by key. A keystroke asks for a few keys, which a scan answers for less than the groups would cost. */
export function finderBy<Item, Key>(
  items: readonly Item[],
  keyOf: (item: Item) => Key,
): (key: Key) => readonly Item[] {
  let groups = new Map<Key, Item[]>();
  let scans = 0;
  return (key) => {
    if (scans <= MOST_SCANS && !groups.has(key)) {
      if (++scans > MOST_SCANS) groups = groupBy(items, keyOf);
      else
        groups.set(
          key,
          items.filter((item) => keyOf(item) === key),
        );
    }
    return groups.get(key) ?? [];
  };
}
