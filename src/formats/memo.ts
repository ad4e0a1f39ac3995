// Results that are worked out on first use, and then kept. None of them may be edited.

/** For a table that most runs never need. */
export function once<T>(make: () => T): () => T {
  let made: { readonly value: T } | undefined;
  return () => (made ??= { value: make() }).value;
}

interface Store<K, T> {
  has(key: K): boolean;
  get(key: K): T | undefined;
  set(key: K, value: T): unknown;
}

function keptIn<K, T>(store: Store<K, T>, make: (key: K) => T): (key: K) => T {
  return (key) => {
    if (!store.has(key)) store.set(key, make(key));
    return store.get(key) as T;
  };
}

/** One result for each key, for as long as the function lives. */
export function perKey<K extends string | number, T>(make: (key: K) => T): (key: K) => T {
  return keptIn(new Map<K, T>(), make);
}

/** One result for each object, for as long as that object lives. */
export function perObject<K extends object, T>(make: (key: K) => T): (key: K) => T {
  return keptIn(new WeakMap<K, T>(), make);
}
