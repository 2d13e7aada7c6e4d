/** `Tool` or `Tool(specifier)`, where the specifier is not blank. */
export const TOOL_RULE = /^([A-Za-z_*][\w.:/*-]*)(?:\((\s*\S[\s\S]*)\))?$/;
