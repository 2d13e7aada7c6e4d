/** Where things are on this machine. All paths are absolute. */
export interface Environment {
  readonly home: string;
  /** `$XDG_CONFIG_HOME`. */
  readonly configHome: string;
  /** `$XDG_STATE_HOME`. */
  readonly stateHome: string;
  /** Where skillwright is installed, with its manual. */
  readonly packageFolder?: string;
  /** The skills that ship with the package. Absent where the user has switched them off. */
  readonly bundledSkills?: string;
  /** User settings that the editor has passed on, as JSON. */
  readonly editorSettings?: string;
}
