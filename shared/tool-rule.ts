/** `Tool` or `Tool(specifier)`. */
export const TOOL_RULE = /^([A-Za-z_*][\w.:/*-]*)(?:\(([\s\S]+)\))?$/;
