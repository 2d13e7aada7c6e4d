-- Neovim's own colour scheme shows most kinds of semantic token as plain text.
local M = {}

local GROUPS = {
  keyword = 'SkillwrightSkill',
  class = 'SkillwrightSkill',
  parameter = 'SkillwrightPlaceholder',
  variable = 'SkillwrightPlaceholder',
}

vim.api.nvim_set_hl(0, 'SkillwrightSkill', { link = 'Identifier', default = true })
vim.api.nvim_set_hl(0, 'SkillwrightPlaceholder', { link = 'String', default = true })

function M.colour(bufnr, client_id, token)
  local client = vim.lsp.get_client_by_id(client_id)
  if GROUPS[token.type] and client and client.name == 'skillwright' then
    vim.lsp.semantic_tokens.highlight_token(token, bufnr, client_id, GROUPS[token.type])
  end
end

return M
