const KIB = 1024;
const MIB = 1024 * KIB;

/** Input beyond one of these is refused early, with a message that says which. */
export const LIMITS = {
  fileBytes: MIB,
  headerBytes: 64 * KIB,
  nestingDepth: 100,
  /** Nodes that a header would have with every alias written out. */
  expandedYamlNodes: 100_000,
  /** CPU time for one match of a glob or a hook's matcher. */
  patternMilliseconds: 200,
  /** Alternatives that may be empty, and repeated groups, in one glob or matcher. */
  patternForks: 12,
  /** CPU time for one page, where the native Markdown parser is not installed. */
  portableParseMilliseconds: 2000,
  /** Line ends and Markdown marks, in a draft that is larger than a skill file may be. */
  draftMarks: 250_000,
  /** `$words` outside code and quotes, whether or not they name a skill. */
  draftMentions: 100_000,
  stackedCommands: 6,
  graphSkills: 1000,
  injectionOutputBytes: MIB,
  promptBytes: 8 * MIB,
  baselineBytes: 64 * MIB,
  nameLength: 64,
  descriptionLength: 1024,
} as const;
