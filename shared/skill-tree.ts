/** A request with no parameters. It gives a `SkillFolder` for each workspace. */
export const SKILL_TREE_REQUEST = 'skillwright/skillTree';

/** Sent once after each answer to that request, when the answer may have changed. */
export const SKILL_TREE_STALE_NOTIFICATION = 'skillwright/skillTreeStale';

export interface TreeSkill {
  readonly name: string;
  readonly description: string;
  readonly origin: string;
  readonly enabled: boolean;
  readonly uri: string;
}

export interface SkillFolder {
  readonly uri: string;
  readonly skills: readonly TreeSkill[];
}
