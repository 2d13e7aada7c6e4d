/** The source that each name in a draft was bound to. A bound name never falls back to another skill. */
export type Bindings = ReadonlyMap<string, string>;
