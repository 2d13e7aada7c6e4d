-- Which buffers the server sees, and what they get once it does.
local generated = require('skillwright.generated')

local M = {}

M.FILETYPES = { 'markdown', 'json', 'yaml' }

local GUIDES = { 'AGENTS.md', 'CLAUDE.md' }
local DATA_FILES = { '/hooks%.json$', '%-plugin/plugin%.json$', '/agents/openai%.yaml$' }
local COMPOSER_KEYS = { s = 'send', x = 'stop', p = 'showPrompt' }

local function is_composer(file)
  return vim.endswith(file:lower(), '.compose.md')
end

--- Markdown that has nothing to do with skills joins a running server, but starts none.
---@param bufnr integer
function M.is_wanted(bufnr)
  local file = vim.fs.normalize(vim.api.nvim_buf_get_name(bufnr))
  if vim.bo[bufnr].filetype ~= 'markdown' then
    return vim.iter(DATA_FILES):any(function(pattern)
      return file:find(pattern)
    end)
  end
  if file == '' then
    return false
  end
  local name = vim.fs.basename(file)
  return name:lower() == 'skill.md'
    or is_composer(name)
    or vim.list_contains(GUIDES, name)
    or #vim.lsp.get_clients({ name = 'skillwright', _uninitialized = true }) > 0
    or vim.fs.root(bufnr, 'SKILL.md') ~= nil
end

--- Buffers that were open before the server started may hold unsaved text, which a rename must see.
---@param client vim.lsp.Client
function M.attach_loaded(client)
  vim.schedule(function()
    for _, bufnr in ipairs(vim.api.nvim_list_bufs()) do
      local is_file = vim.api.nvim_buf_is_loaded(bufnr) and vim.bo[bufnr].buftype == ''
      if is_file and vim.list_contains(M.FILETYPES, vim.bo[bufnr].filetype) and M.is_wanted(bufnr) then
        vim.lsp.buf_attach_client(bufnr, client.id)
      end
    end
  end)
end

local function show_lenses(bufnr)
  if vim.lsp.codelens.enable then
    return vim.lsp.codelens.enable(true, { bufnr = bufnr })
  end
  -- Neovim 0.11 leaves the refreshing to us.
  local function refresh()
    vim.lsp.codelens.refresh({ bufnr = bufnr })
  end
  vim.api.nvim_create_autocmd({ 'BufEnter', 'InsertLeave', 'BufWritePost' }, { buffer = bufnr, callback = refresh })
  refresh()
end

---@param client vim.lsp.Client
---@param bufnr integer
function M.set_up(client, bufnr)
  local file = vim.api.nvim_buf_get_name(bufnr)
  if generated.is_generated(client, file) then
    return generated.set_up(bufnr)
  end
  if vim.g.skillwright_lenses ~= false and (is_composer(file) or vim.fs.basename(file) == 'SKILL.md') then
    show_lenses(bufnr)
  end
  if vim.g.skillwright_keys ~= false and is_composer(file) then
    for key, command in pairs(COMPOSER_KEYS) do
      local options = { buffer = bufnr, desc = 'Skillwright ' .. command }
      vim.keymap.set('n', '<LocalLeader>' .. key, '<Cmd>Skillwright ' .. command .. '<CR>', options)
    end
  end
end

return M
